package report

import (
	"errors"
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/jsonx"
)

// An inputFormat reads one kind of file. To add a format, write one in a file of
// its own, and list it in inputFormats.
type inputFormat interface {
	// recognises reports whether a file that starts this way is in the format.
	recognises(start *opening) bool
	// read reads the document at the input's cursor.
	read(in *input) (finding.Review, error)
}

var inputFormats = []inputFormat{runFileFormat{}, sarifFormat{}, rdjsonFormat{}, rdjsonlFormat{}}

// An opening is as much of a file's start as has been looked at.
type opening struct {
	// keys holds the kind of value under each key of the first object.
	keys map[string]jsontext.Kind
	// whole is true once all of its keys are known.
	whole bool
}

func (o *opening) has(key string, kind jsontext.Kind) bool { return o.keys[key] == kind }

// recognise returns the format of a file, or nil. It stops at the first key that
// decides, so a long list of findings is read only once.
func recognise(data []byte) (inputFormat, error) {
	start := &opening{keys: map[string]jsontext.Kind{}}
	match := func() inputFormat {
		if i := slices.IndexFunc(inputFormats, func(f inputFormat) bool { return f.recognises(start) }); i >= 0 {
			return inputFormats[i]
		}
		return nil
	}
	c := jsonx.NewCursor(data)
	for o := c.Object(); o.Next(); {
		start.keys[o.Key()] = c.Kind()
		if format := match(); format != nil {
			return format, nil
		}
	}
	if c.Err() != nil {
		return nil, c.Err()
	}
	start.whole = true
	return match(), nil
}

var errMixed = errors.New(`found more than one of "findings", "runs" and "diagnostics": keep to one format`)

// refuseOtherList fails at a top-level member that holds another format's
// findings, which would be lost.
func (in *input) refuseOtherList(o *jsonx.Object) {
	if (o.Also("findings") || o.Also("runs") || o.Also("diagnostics")) && in.Kind() == '[' {
		in.FailAt(in.Offset(), errMixed)
	}
}
