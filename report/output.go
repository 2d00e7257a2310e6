package report

import (
	"bufio"
	"bytes"
	"cmp"
	"fmt"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/samefind/samefind/internal/parallel"
	"github.com/samefind/samefind/internal/text"
)

// An output is a buffered writer that keeps its first error.
type output struct {
	w   *bufio.Writer
	err error
}

func (out *output) print(parts ...string) {
	for _, part := range parts {
		_, _ = out.w.WriteString(part) // Flush returns the error
	}
}

func (out *output) printf(format string, args ...any) { fmt.Fprintf(out.w, format, args...) }

func (out *output) marshal(value any) []byte {
	encoded, err := json.Marshal(value, jsontext.AllowInvalidUTF8(true))
	out.err = cmp.Or(out.err, err)
	return text.InertJSON(encoded)
}

// openJSON writes a struct without its closing brace, so that lists can follow.
func (out *output) openJSON(value any) {
	if object := out.marshal(value); len(object) > len("{}") {
		out.print(string(object[:len(object)-1]), ",")
	} else {
		out.print("{")
	}
}

// jsonList writes a list with one element to a line. It converts a batch at a
// time, and encodes that on all processors.
func jsonList[T, W any](out *output, items []T, convert func(T) W) {
	const batchSize = 1024
	type element struct {
		wire W
		text bytes.Buffer
		err  error
	}
	elements, separator := make([]element, min(len(items), batchSize)), "\n"
	out.print("[")
	for batch := range slices.Chunk(items, batchSize) {
		for i, item := range batch {
			elements[i].wire = convert(item)
		}
		parallel.Each(len(batch), func(i int) {
			e := &elements[i]
			e.text.Reset()
			e.err = json.MarshalWrite(&e.text, &e.wire, jsontext.AllowInvalidUTF8(true))
		})
		for i := range batch {
			out.print(separator)
			_, err := out.w.Write(text.InertJSON(elements[i].text.Bytes()))
			if out.err, separator = cmp.Or(out.err, elements[i].err, err), ",\n"; out.err != nil {
				return
			}
		}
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
