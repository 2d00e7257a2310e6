package report

import (
	"cmp"
	"strconv"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// An encoder appends JSON, and keeps its first error. Findings are written through it
// member by member, which is three times as fast as by reflection.
type encoder struct {
	text []byte
	err  error
	// shared holds the JSON of values that many findings have.
	shared map[any]string
}

func (e *encoder) raw(text string) { e.text = append(e.text, text...) }

// key starts a member of the open object.
func (e *encoder) key(name string) *encoder {
	if e.text[len(e.text)-1] != '{' {
		e.text = append(e.text, ',')
	}
	e.text = append(append(append(e.text, '"'), name...), '"', ':')
	return e
}

func (e *encoder) string(s string) {
	e.text, _ = jsontext.AppendQuote(e.text, s) // It replaces invalid UTF-8, which is its only error.
}

func (e *encoder) int(n int) { e.text = strconv.AppendInt(e.text, int64(n), 10) }

func (e *encoder) float(x float64) { e.text = strconv.AppendFloat(e.text, x, 'f', -1, 64) }

func (e *encoder) value(v any) {
	encoded, err := json.Marshal(v, jsontext.AllowInvalidUTF8(true))
	e.text, e.err = append(e.text, encoded...), cmp.Or(e.err, err)
}

// sharedValue is value for one that is comparable, and likely to recur.
func (e *encoder) sharedValue(v any) {
	if encoded, ok := e.shared[v]; ok {
		e.raw(encoded)
		return
	}
	if e.shared == nil {
		e.shared = map[any]string{}
	}
	start := len(e.text)
	e.value(v)
	e.shared[v] = string(e.text[start:])
}

// optionalString writes a member unless it is empty.
func (e *encoder) optionalString(name, s string) {
	if s != "" {
		e.key(name).string(s)
	}
}

// optionalInt writes a member unless it is 0.
func (e *encoder) optionalInt(name string, n int) {
	if n != 0 {
		e.key(name).int(n)
	}
}

// optionalList writes a member unless it is empty.
func optionalList[T any](e *encoder, name string, items []T) {
	if len(items) > 0 {
		e.key(name).value(items)
	}
}

func encodeList[T any](e *encoder, items []T, encode func(*encoder, T)) {
	e.raw("[")
	for i, item := range items {
		if i > 0 {
			e.raw(",")
		}
		encode(e, item)
	}
	e.raw("]")
}
