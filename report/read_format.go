package report

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/jsonx"
)

// An inputFormat reads one kind of file. To add a format, write one in a file of
// its own, and list it in inputFormats.
type inputFormat interface {
	// recognises reports whether a file that starts this way is in the format.
	recognises(start *opening) bool
	// read reads the document at the start of the input.
	read(in *input) (finding.Review, error)
}

type namedFormat struct {
	name Format
	inputFormat
}

var inputFormats = []namedFormat{
	{JSON, runFileFormat{}},
	{SARIF, sarifFormat{}},
	{"rdjson", rdjsonFormat{}},
	{"eslint", eslintFormat{}},
	{"checkstyle", checkstyleFormat{}},
	{"", foreignFormat{}}, // before the two that it resembles
	{"rdjsonl", rdjsonlFormat{}},
	{CodeQuality, codeClimateFormat{}},
	{Text, textFormat{}},
}

// textTools are names for the text format that also name the run's producer.
var textTools = []Format{"gcc", "mypy", "flake8", "pylint", "tsc", "govet", "shellcheck"}

// named returns the format that the reader was told to read, or nil.
func (r Reader) named() (inputFormat, error) {
	name := Format(strings.ToLower(string(r.Format)))
	isText := name == Text || slices.Contains(textTools, name)
	switch {
	case isText || len(r.ErrorFormat) > 0 && name == "":
		return textFormat{}, nil
	case len(r.ErrorFormat) > 0:
		return nil, fmt.Errorf("an errorformat reads text, and the format is %q: give one of the two", name)
	case name == "":
		return nil, nil
	}
	var names []Format
	for _, format := range inputFormats {
		if format.name == name {
			return format.inputFormat, nil
		} else if format.name != "" {
			names = append(names, format.name)
		}
	}
	return nil, fmt.Errorf("unknown input format %.40q: name one of %s", name, strings.Trim(fmt.Sprint(append(names, textTools...)), "[]"))
}

// An opening is as much of a file's start as has been looked at.
type opening struct {
	// kind is '{' or '[' for JSON, '<' for XML, and 0 for other text.
	kind byte
	// keys holds the kind of value under each key of the first object, which may be
	// in a list. For XML it holds the name of the root element.
	keys map[string]jsontext.Kind
	// whole is true once all of those keys are known.
	whole bool
}

// is reports whether the file is of a kind, and has all the keys.
func (o *opening) is(kind byte, keys ...string) bool {
	return o.kind == kind && !slices.ContainsFunc(keys, func(key string) bool { return o.keys[key] == 0 })
}

// isEmptyList reports whether the file is a list that shows no key.
func (o *opening) isEmptyList() bool { return o.is('[') && len(o.keys) == 0 }

// has reports whether the file is an object, with a kind of value under a key.
func (o *opening) has(key string, kind jsontext.Kind) bool {
	return o.kind == '{' && o.keys[key] == kind
}

// kindOf tells JSON and XML from text that merely starts with a bracket.
func kindOf(data []byte) byte {
	data = bytes.TrimSpace(data)
	switch {
	case len(data) == 0:
	case data[0] == '{':
		return '{'
	case data[0] == '[':
		if next := bytes.TrimSpace(data[1:]); len(next) == 0 || next[0] == '{' || next[0] == ']' {
			return '['
		}
	case bytes.HasPrefix(data, []byte("<?xml")), bytes.HasPrefix(data, []byte("<checkstyle")):
		return '<'
	}
	return 0
}

// recognise returns the format of a file. It stops at the first key that decides,
// so a long list of findings is read only once.
func recognise(data []byte) (inputFormat, *opening, error) {
	start := &opening{kind: kindOf(data), keys: map[string]jsontext.Kind{}}
	var found inputFormat
	decided := func() bool {
		i := slices.IndexFunc(inputFormats, func(f namedFormat) bool { return f.recognises(start) })
		if i >= 0 {
			found = inputFormats[i].inputFormat
		}
		return found != nil
	}
	switch start.kind {
	case '<':
		start.keys[rootElement(data)] = '{'
	case '{', '[':
		c := jsonx.NewCursor(data)
		if start.kind == '[' && !c.EnterList() {
			break
		}
		for o := c.Object(); o.Next(); {
			if start.keys[o.Key()] = c.Kind(); decided() {
				return found, start, nil
			}
		}
		if c.Err() != nil {
			return nil, start, c.Err()
		}
	}
	if start.whole = true; !decided() {
		return nil, start, unknownFormat(start)
	}
	return found, start, nil
}

var errMixed = errors.New(`found more than one of "findings", "runs" and "diagnostics": keep to one format`)

// refuseOtherList fails at a top-level member that holds another format's
// findings, which would be lost.
func (in *input) refuseOtherList(o *jsonx.Object) {
	if (o.Also("findings") || o.Also("runs") || o.Also("diagnostics")) && in.Kind() == '[' {
		in.FailAt(in.Offset(), errMixed)
	}
}
