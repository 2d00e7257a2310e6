package jsonx

import (
	"bytes"
	"errors"
	"slices"

	"github.com/samefind/samefind/internal/fence"
	"github.com/samefind/samefind/internal/lazy"
)

var (
	errTrailing = errors.New("more JSON follows the end: check the brackets, and keep one document in a file")
	errSecond   = errors.New("found a second, different document: keep one")

	objectStart = lazy.Regexp(`\{\s*"`)
)

// Isolate is [Find], but returns the text up to the object's end, as [From] does,
// or nil if there is no such object.
func Isolate(text []byte, keys ...string) ([]byte, error) {
	before, object, err := Find(text, keys...)
	if object == nil || err != nil {
		return nil, err
	}
	return From(text[:len(before)+len(object)], len(before)), nil
}

// From returns text with all before an offset blanked, so that lines and columns
// stay true.
func From(text []byte, offset int) []byte {
	if offset == 0 {
		return text
	}
	return append(bytes.Map(blank, text[:offset]), text[offset:]...)
}

// Find finds, in prose or Markdown, the one JSON object that has any of the keys,
// and returns it with the text before it. Both are nil if there is none.
//
// It never chooses between two answers, and never passes over a broken one. With
// an error, found is as much of a broken object as there is.
func Find(text []byte, keys ...string) (before, found []byte, err error) {
	var broken error
	for end := 0; ; {
		match := objectStart().FindIndex(text[end:])
		if match == nil {
			break
		}
		start := end + match[0]
		length, wanted, problem := scan(text[start:], keys)
		end = start + length
		if problem != nil {
			problem.before = text[:end]
		}
		switch object := text[start:end]; {
		case problem != nil && errors.Is(problem, errCutOff):
			return text[:start], text[start:], problem
		case !wanted:
			if problem != nil && broken == nil {
				broken = problem
			}
		case isMention(text[:start], object, text[end:]):
		case problem != nil:
			return text[:start], text[start:], problem
		case goesOn(text[end:]):
			return text[:start], object, &fault{before: text[:end], err: errTrailing}
		case found != nil && !bytes.Equal(found, object):
			return text[:start], object, &fault{before: text[:start], err: errSecond}
		default:
			before, found = text[:start], object
		}
	}
	if found != nil {
		return before, found, nil
	}
	// An object can break before it comes to the key.
	if slices.ContainsFunc(keys, func(key string) bool { return bytes.Contains(text, []byte(`"`+key+`"`)) }) {
		return nil, nil, broken
	}
	return nil, nil, nil
}

// scan reads the object that starts text, as far as it is valid.
func scan(text []byte, keys []string) (length int, wanted bool, problem *fault) {
	c := NewCursor(text)
	for o := c.Object(); o.Next(); {
		wanted = slices.ContainsFunc(keys, o.Is) || wanted
	}
	if c.fault != nil {
		return max(len(c.fault.before), c.Offset(), 1), wanted, c.fault
	}
	return c.Offset(), wanted, nil
}

// isMention reports whether an object only shows a shape: it holds no other
// object, and stands inside a sentence.
func isMention(before, object, after []byte) bool {
	before, after = bytes.TrimRight(before, " \t`"), bytes.TrimLeft(after, " \t\r`")
	startsLine := len(before) == 0 || before[len(before)-1] == '\n' || bytes.HasSuffix(before, []byte(fence.Ticks+"json"))
	endsLine := len(after) == 0 || after[0] == '\n'
	return !startsLine && !endsLine && bytes.IndexByte(object[1:], '{') < 0
}

// goesOn reports whether what follows an object is JSON, as when a bracket
// closed it too early.
func goesOn(after []byte) bool {
	after = bytes.TrimLeft(after, " \t\r\n")
	return len(after) > 0 && bytes.IndexByte([]byte(",]}{"), after[0]) >= 0
}

func blank(char rune) rune {
	if char == '\n' {
		return char
	}
	return ' '
}
