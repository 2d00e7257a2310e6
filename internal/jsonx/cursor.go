package jsonx

import (
	"bytes"
	"cmp"
	"fmt"
	"math"
	"strconv"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"
)

// A Cursor walks a JSON text once, with no reflection and no tree. After the
// first error every loop ends and every value is zero, so a caller checks
// [Cursor.Err] once, at the end.
type Cursor struct {
	data    []byte
	decoder *jsontext.Decoder
	fault   *fault
	labels  map[string]string
	taken   []member // the members read so far from each open object
	tried   []string // the wanted keys that the current member of each is not
}

// NewCursor returns a cursor at the start of data.
func NewCursor(data []byte) *Cursor {
	// Object finds the duplicates that matter, at less cost. Half a surrogate
	// pair, as left by a tool that cut a string, becomes U+FFFD.
	decoder := jsontext.NewDecoder(bytes.NewBuffer(data), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	return &Cursor{data: data, decoder: decoder}
}

// Err returns the first error.
func (c *Cursor) Err() error {
	if c.fault == nil {
		return nil
	}
	return c.fault
}

// Offset returns how many bytes have been read.
func (c *Cursor) Offset() int { return int(c.decoder.InputOffset()) }

// Rest returns the text from the next value on.
func (c *Cursor) Rest() []byte { return bytes.TrimLeft(c.data[c.Offset():], " \t\r\n") }

// End records an error if any text is left.
func (c *Cursor) End() {
	if len(c.Rest()) > 0 {
		c.FailAt(c.Offset(), errTrailing)
	}
}

// FailAt records an error in the value just read, given the offset before it.
func (c *Cursor) FailAt(offset int, err error) {
	if c.fault == nil {
		c.fault = c.locate(offset, err)
	}
}

// At returns err with its place, as [Cursor.FailAt] gives it, and lets reading go on.
func (c *Cursor) At(offset int, err error) error { return c.locate(offset, err) }

func (c *Cursor) locate(offset int, err error) *fault {
	value := bytes.TrimLeft(c.data[offset:], " \t\r\n,:")
	return &fault{c.data[:len(c.data)-len(value)], c.decoder.StackPointer(), err}
}

// Kind returns the kind of the next value, or 0 after an error.
func (c *Cursor) Kind() jsontext.Kind {
	if c.fault != nil {
		return 0
	}
	kind := c.decoder.PeekKind()
	if kind == 0 {
		c.token() // reports why
	}
	return kind
}

func (c *Cursor) token() {
	if _, err := c.decoder.ReadToken(); err != nil {
		c.fault = explain(c.data, err)
	}
}

// Raw reads the next value and returns it as it is written.
func (c *Cursor) Raw() jsontext.Value {
	if c.fault != nil {
		return nil
	}
	value, err := c.decoder.ReadValue()
	if err != nil {
		c.fault = explain(c.data, err)
	}
	return value
}

// reject records an error in the value just read.
func (c *Cursor) reject(value jsontext.Value, err error) { c.FailAt(c.Offset()-len(value), err) }

// open enters an object or a list.
func (c *Cursor) open(kind jsontext.Kind, want string) {
	if c.Kind() == kind {
		c.token()
		return
	}
	value := c.Raw()
	c.reject(value, errKind(value.Kind(), want))
}

// more reports whether the open object or list goes on, and leaves it if not.
func (c *Cursor) more() bool {
	kind := c.Kind()
	if kind == '}' || kind == ']' {
		c.token()
		return false
	}
	return kind != 0
}

// List calls read for each element of a list. Read must consume the element.
func (c *Cursor) List(read func()) {
	for c.open('[', aList); c.more(); {
		read()
	}
}

// EnterList enters a list, and reports whether it has an element.
func (c *Cursor) EnterList() bool {
	c.open('[', aList)
	return c.more()
}

// unquote returns the text of a string, without a copy where it has no escapes.
func (c *Cursor) unquote(value jsontext.Value) []byte {
	if len(value) < 2 || value[0] != '"' {
		c.reject(value, errKind(value.Kind(), aText))
		return nil
	}
	if bytes.IndexByte(value, '\\') < 0 {
		return value[1 : len(value)-1]
	}
	text, _ := jsontext.AppendUnquote(nil, value) // the syntax is checked; bad surrogates are replaced
	return text
}

// text is unquote for a value that is kept, and so must be UTF-8.
func (c *Cursor) text(value jsontext.Value) []byte {
	if !utf8.Valid(value) {
		c.reject(value, errNotUTF8)
	}
	return c.unquote(value)
}

// Text reads a string.
func (c *Cursor) Text() string { return string(c.text(c.Raw())) }

// AnyText reads a string that need not be UTF-8.
func (c *Cursor) AnyText() string { return string(c.unquote(c.Raw())) }

// Texts reads a list of strings.
func (c *Cursor) Texts() (texts []string) {
	c.List(func() { texts = append(texts, c.Text()) })
	return texts
}

// Label reads a string or a number that is likely to recur, such as a path or a
// rule, and keeps one copy of it.
func (c *Cursor) Label() string {
	text := c.Raw()
	if text.Kind() != '0' {
		text = c.text(text)
	}
	label, ok := c.labels[string(text)]
	if !ok {
		if c.labels == nil {
			c.labels = map[string]string{}
		}
		label = string(text)
		c.labels[label] = label
	}
	return label
}

// Int reads a whole number of 32 bits, also when written as 12.0 or "12". The
// empty string is 0.
func (c *Cursor) Int() int {
	value := c.Raw()
	if number, err := strconv.Atoi(string(value)); err == nil && number == int(int32(number)) {
		return number
	}
	number, err := strconv.ParseFloat(cmp.Or(string(bytes.Trim(value, `" `)), "0"), 64)
	if err != nil || number != math.Trunc(number) || math.Abs(number) > math.MaxInt32 {
		c.reject(value, fmt.Errorf("found %s: write %s up to %d", brief(value), aWhole, math.MaxInt32))
		return 0
	}
	return int(number)
}

// Bool reads true or false.
func (c *Cursor) Bool() bool {
	value := c.Raw()
	if kind := value.Kind(); kind != 't' && kind != 'f' {
		c.reject(value, errKind(kind, aTruth))
	}
	return value.Kind() == 't'
}

func brief(value jsontext.Value) string {
	switch value.Kind() {
	case '"':
		return fmt.Sprintf("%.40q", []byte(value[1:len(value)-1]))
	case '0':
		return fmt.Sprintf("%.40s", []byte(value))
	}
	return kindName(value.Kind())
}
