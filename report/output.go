package report

import (
	"bufio"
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

// jsonList writes a list of converted items, with one to a line. Convert must be safe for
// concurrent use.
func jsonList[T, W any](out *output, items []T, convert func(T) W) {
	out.jsonLines(len(items), func(e *encoder, i int) { e.value(convert(items[i])) })
}

func itself[T any](value T) T { return value }

// jsonLines writes a list of n elements, with one to a line. They are encoded in batches
// on all processors, while the batches before them are written.
func (out *output) jsonLines(n int, encode func(e *encoder, i int)) {
	const batchSize, batches, usualBytes = 64, 12, 640
	var encoding, writing [batches]encoder
	write := func() {
		for i := range writing {
			_, err := out.w.Write(writing[i].text)
			out.err = cmp.Or(out.err, writing[i].err, err)
		}
	}
	out.print("[")
	for first := 0; first < n && out.err == nil; first += batches * batchSize {
		parallel.Each(1+batches, func(task int) {
			if task == 0 {
				write()
				return
			}
			e, from := &encoding[task-1], first+(task-1)*batchSize
			e.text = slices.Grow(e.text[:0], min(max(n-from, 0), batchSize)*usualBytes)
			for i := from; i < min(n, from+batchSize); i++ {
				if i > 0 {
					e.raw(",")
				}
				e.raw("\n")
				encode(e, i)
			}
			e.text = text.InertJSON(e.text)
		})
		encoding, writing = writing, encoding
	}
	if n > 0 {
		write()
		out.print("\n")
	}
	out.print("]")
}
