package jsonx

import (
	"bytes"
	"fmt"
	"slices"
	"unicode"
)

// An Object steps through the members of a JSON object:
//
//	for o := c.Object(); o.Next(); {
//		switch {
//		case o.Is("path"):
//			path = c.Text()
//		}
//	}
//
// Members that are null, and those that the loop does not read, are skipped. It
// is an error for a wanted key to have two values, or to be there only in a
// misspelt form.
type Object struct {
	cursor *Cursor
	first  int // where this object's members start in cursor.taken
	tried  int // where the keys start that the current member is not, in cursor.tried

	name    []byte // of the current member
	end     int    // the offset after its name; 0 before the first member
	matched bool

	slips []slip
}

// A member is a wanted key and the extent of its value.
type member struct {
	key        string
	start, end int
}

type slip struct {
	name   []byte
	key    string
	offset int
}

// Object enters an object.
func (c *Cursor) Object() Object {
	c.open('{', aRecord)
	return Object{cursor: c, first: len(c.taken), tried: len(c.tried)}
}

// Next moves to the next member, and reports whether there is one.
func (o *Object) Next() bool {
	c := o.cursor
	o.leaveMember()
	for c.more() {
		name := c.Raw()
		o.name, o.end, o.matched = c.unquote(name), c.Offset(), false
		if c.Kind() != 'n' {
			return c.fault == nil
		}
		c.Raw()
	}
	for _, s := range o.slips {
		if o.find(s.key) < 0 {
			c.FailAt(s.offset, fmt.Errorf("unknown key %.40q: write %q", s.name, s.key))
		}
	}
	c.taken = c.taken[:o.first]
	return false
}

func (o *Object) leaveMember() {
	c := o.cursor
	if c.Offset() == o.end {
		c.Raw()
	}
	if o.matched {
		c.taken[len(c.taken)-1].end = c.Offset()
	} else {
		o.noteSlip()
	}
	c.tried = c.tried[:o.tried]
}

// noteSlip notes a wanted key that the current member's name is one slip away from.
func (o *Object) noteSlip() {
	for _, key := range slices.Backward(o.cursor.tried[o.tried:]) {
		if name, rest := trimCommon(o.name, key); o.name != nil && isSlip(name, rest, len(key)) {
			if !slices.ContainsFunc(o.slips, func(s slip) bool { return s.key == key }) {
				o.slips = append(o.slips, slip{o.name, key, o.end - len(o.name) - len(`""`)})
			}
			return
		}
	}
}

// Name returns the current member's name.
func (o *Object) Name() string { return string(o.name) }

// Key returns the current member's name in the form that [Object.Is] compares:
// in lower case, and without "_" and "-".
func (o *Object) Key() string {
	return string(bytes.Map(func(char rune) rune {
		if char == '_' || char == '-' || char == ' ' {
			return -1
		}
		return unicode.ToLower(char)
	}, o.name))
}

// Is reports whether the current member has the given key, ignoring letter
// case, "_" and "-".
func (o *Object) Is(key string) bool {
	return len(o.name) > 0 && o.name[0]|0x20 == key[0] && o.take(key, true)
}

// Also is [Object.Is] for a key that belongs to other tools, so that a name
// close to it is no mistake.
func (o *Object) Also(key string) bool {
	return len(o.name) > 0 && o.name[0]|0x20 == key[0] && o.take(key, false)
}

// spells reports whether the current member's name is a key in any of its forms.
func (o *Object) spells(key string) bool {
	if last := o.name[len(o.name)-1]; last|0x20 != key[len(key)-1]|0x20 && !isJoiner(last) {
		return false
	}
	name, rest := trimCommon(o.name, key)
	return len(name)+len(rest) == 0
}

func isJoiner(char byte) bool { return char == '_' || char == '-' || char == ' ' }

func (o *Object) take(key string, ours bool) bool {
	c := o.cursor
	if string(o.name) != key && !o.spells(key) {
		if ours {
			c.tried = append(c.tried, key)
		}
		return false
	}
	if i := o.find(key); i >= 0 {
		earlier := c.taken[o.first+i]
		if value := c.Raw(); !bytes.Equal(bytes.TrimLeft(c.data[earlier.start:earlier.end], " \t\r\n:"), value) {
			c.reject(value, errDuplicate(key))
		}
		o.name = nil
		return false
	}
	o.matched = true
	c.taken = append(c.taken, member{key, o.end, o.end})
	return true
}

func (o *Object) find(key string) int {
	return slices.IndexFunc(o.cursor.taken[o.first:], func(m member) bool { return m.key == key })
}

// trimCommon removes the start that name and key share.
func trimCommon(name []byte, key string) ([]byte, string) {
	for {
		switch {
		case len(name) > 0 && isJoiner(name[0]):
			name = name[1:]
		case key != "" && isJoiner(key[0]):
			key = key[1:]
		case len(name) > 0 && key != "" && name[0]|0x20 == key[0]|0x20:
			name, key = name[1:], key[1:]
		default:
			return name, key
		}
	}
}

// isSlip reports whether what is left of a name and of a key differ by one slip
// of the hand. A plural is another word, and so is a short key with a letter
// changed or added, as in "link" and "patch".
func isSlip(name []byte, key string, keyLength int) bool {
	same := func(fromName, fromKey int) bool {
		if fromName > len(name) || fromKey > len(key) {
			return false
		}
		a, b := trimCommon(name[fromName:], key[fromKey:])
		return len(a)+len(b) == 0
	}
	if keyLength < 4 || key == "" && string(name) == "s" {
		return false
	}
	return same(0, 1) || keyLength > 4 && (same(1, 0) || same(1, 1)) ||
		same(2, 2) && name[0]|0x20 == key[1]|0x20 && name[1]|0x20 == key[0]|0x20
}
