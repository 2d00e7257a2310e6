package wording

import (
	"math"
	"slices"
	"strconv"
	"strings"
)

// A numberReader sorts the numbers of a linter's message into places, metrics and subjects.
// One that it cannot tell is a subject, so that any change to it makes the finding new.
type numberReader struct {
	fields []string
	// last holds the last two metrics, as facts.
	last [2]uint32

	surveyed bool
	numbers  int  // in the whole message
	compares bool // it holds something against a limit
}

// take reports whether field i is a place or a metric, and notes it if it is a metric.
func (r *numberReader) take(i int) bool {
	values := numbersIn(r.fields[i])
	if values == nil {
		return false
	}
	var label, unit string
	if i > 0 && isDigit(r.fields[i][0]) {
		label = strings.ToLower(strings.TrimLeft(r.fields[i-1], "("))
	}
	if i+1 < len(r.fields) {
		unit = trimSigns(r.fields[i+1])
	}
	if isRange := strings.Contains(r.fields[i], "-"); isPlace(label) || isRange {
		return isPlace(label) || isPlace(unit)
	}

	// A number after a noun names something, as in "port 22", unless it has a limit beside it.
	r.survey()
	named := label != "" && label == trimSigns(label) && !builtIn().filler[label]
	if named && (!r.compares || r.numbers < 2) || !r.compares && !strings.HasSuffix(unit, "s") {
		return false
	}
	for _, value := range values {
		fact := uint32(min(math.Round(100*value)+1, maxFact))
		switch {
		case r.last[0] == 0:
			r.last[0] = fact
		case r.last[1] == 0:
			r.last[1] = fact
		default:
			r.last = [2]uint32{r.last[1], fact}
		}
	}
	return true
}

func (r *numberReader) survey() {
	if r.surveyed {
		return
	}
	r.surveyed = true
	for _, field := range r.fields {
		r.numbers += len(numbersIn(field))
		r.compares = r.compares || isComparison(field)
	}
}

// numbersIn returns the numbers of a field that holds nothing else, such as "(15/12)".
// A number in quotes, or that is part of a name or a version, is none.
func numbersIn(field string) (values []float64) {
	field = strings.Trim(field, "()[]<>=%.,:;")
	if field == "" || !isDigit(field[0]) || strings.Trim(field, "0123456789.,/-") != "" {
		return nil
	}
	for part := range strings.FieldsFuncSeq(field, func(r rune) bool { return r == '/' || r == '-' }) {
		value, err := strconv.ParseFloat(strings.ReplaceAll(part, ",", ""), 64)
		if err != nil {
			return nil
		}
		values = append(values, value)
	}
	return values
}

func isPlace(word string) bool {
	return slices.Contains([]string{"line", "lines", "column", "col"}, word)
}

func isComparison(field string) bool {
	if sign := strings.Trim(field, "(=)0123456789"); sign == ">" || sign == "<" {
		return !strings.HasPrefix(field, "=")
	}
	switch strings.ToLower(trimSigns(field)) {
	case "too", "than", "exceeds", "max", "maximum", "min", "minimum", "limit", "threshold", "complexity":
		return true
	}
	return false
}
