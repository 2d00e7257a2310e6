package report

import (
	"bufio"
	"cmp"
	"fmt"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// An output is a buffered writer that keeps its first error.
type output struct {
	w   *bufio.Writer
	err error
}

func (out *output) print(texts ...string) {
	for _, text := range texts {
		_, _ = out.w.WriteString(text) // Flush returns the error
	}
}

func (out *output) printf(format string, args ...any) { fmt.Fprintf(out.w, format, args...) }

func (out *output) marshal(value any) []byte {
	encoded, err := json.Marshal(value, jsontext.AllowInvalidUTF8(true))
	out.err = cmp.Or(out.err, err)
	return encoded
}

// openJSON writes a struct without its closing brace, so that lists can follow.
func (out *output) openJSON(value any) {
	if object := out.marshal(value); len(object) > len("{}") {
		out.print(string(object[:len(object)-1]), ",")
	} else {
		out.print("{")
	}
}

// jsonList writes a list with one element to a line, converting each as it goes.
func jsonList[T, W any](out *output, items []T, convert func(T) W) {
	out.print("[")
	wire := new(W)
	for i := 0; i < len(items) && out.err == nil; i++ {
		if i > 0 {
			out.print(",")
		}
		out.print("\n")
		*wire = convert(items[i])
		out.err = cmp.Or(out.err, json.MarshalWrite(out.w, wire, jsontext.AllowInvalidUTF8(true)))
	}
	if len(items) > 0 {
		out.print("\n")
	}
	out.print("]")
}

func itself[T any](value T) T { return value }

// A memo holds the JSON of values that many entries share.
type memo[T comparable] map[T]jsontext.Value

// encode returns nil for the zero value.
func (m memo[T]) encode(out *output, value T) jsontext.Value {
	var zero T
	encoded, ok := m[value]
	if !ok && value != zero {
		encoded = out.marshal(value)
		m[value] = encoded
	}
	return encoded
}
