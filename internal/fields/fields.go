// Package fields prints a struct field by field. A struct that embeds a
// finding.Location inherits its String method, and would print as that alone.
package fields

import (
	"fmt"
	"reflect"
)

// Format prints the fields of a struct, which must all be exported, as fmt would.
func Format(s fmt.State, verb rune, value any) {
	v := reflect.ValueOf(value)
	if s.Flag('#') {
		fmt.Fprint(s, v.Type())
	}
	fmt.Fprint(s, "{")
	for i := range v.NumField() {
		if i > 0 {
			fmt.Fprint(s, " ")
		}
		if s.Flag('+') || s.Flag('#') {
			fmt.Fprint(s, v.Type().Field(i).Name, ":")
		}
		format := fmt.FormatString(s, 'v')
		if v.Field(i).Kind() == reflect.String {
			format = fmt.FormatString(s, verb)
		}
		fmt.Fprintf(s, format, v.Field(i).Interface())
	}
	fmt.Fprint(s, "}")
}
