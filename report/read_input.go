package report

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/intake"
	"github.com/samefind/samefind/internal/jsonx"
	"github.com/samefind/samefind/internal/limit"
)

var errNoMessage = errors.New(`no text: give it a "message"`)

// An input is a file being read, with the findings of all its runs so far.
type input struct {
	*jsonx.Cursor
	Reader
	data     []byte
	start    *opening
	rest     []byte // after a document that the cursor does not read
	findings []finding.Finding
	outcome
	anchored bool // a path was placed by its base in SARIF
	warnings []string
	// flaw is the first error that let reading go on, so that it costs no other finding.
	flaw error

	others     int          // items of other lists that are kept
	references []references // of the findings in the SARIF run being read
	text       int          // bytes that SARIF's references have expanded to
}

func newInput(data []byte, r Reader) *input {
	return &input{Cursor: jsonx.NewCursor(data), Reader: r, data: data, findings: []finding.Finding{}}
}

// after returns the text that follows the document.
func (in *input) after() []byte {
	if in.Offset() == 0 {
		return in.rest
	}
	return in.data[in.Offset():]
}

// lints returns the findings as the one run of a linter.
func (in *input) lints(producer string) finding.Review {
	return finding.Review{Runs: []finding.Run{{Producer: producer, Deterministic: true, Findings: slices.Clip(in.findings)}}}
}

// readList reads a list, and returns the findings that read added. They are
// never nil.
func (in *input) readList(read func()) []finding.Finding {
	first := len(in.findings)
	in.List(read)
	return slices.Clip(in.findings[first:])
}

// maxOthers bounds the runs, rules, artifacts, covered places and dispositions of
// a file, each of which takes many times its text in memory.
const maxOthers = 2 * limit.Findings

// readOthers reads a list of anything but findings. The result is never nil.
func readOthers[T any](in *input, read func(*input) T) []T {
	items := []T{}
	in.List(func() {
		if in.others++; in.others > maxOthers {
			in.FailAt(in.Offset(), fmt.Errorf("%w: a file holds at most 2,000,000 items besides its findings: split the run", finding.ErrTooLarge))
		}
		items = append(items, read(in))
	})
	return items
}

// add adds the finding that starts at an offset, or near it, within the limit on a run.
func (in *input) add(f finding.Finding, offset int) {
	n := len(in.findings)
	if n == limit.Findings {
		in.FailAt(offset, fmt.Errorf("%w: a run holds at most 1,000,000 findings: split the run", finding.ErrTooLarge))
		return
	}
	// Sizing a long list by the share of the file that has been read spares most
	// of the copying and the garbage.
	if n == cap(in.findings) && n >= 256 && offset > 0 {
		unread := float64(len(in.data)-offset) / float64(offset)
		trusted := float64(n / 5) // The more have been read, the further they are a guide.
		in.findings = slices.Grow(in.findings, min(int(float64(n)*min(unread+0.02, trusted)), limit.Findings-n))
	}
	in.findings = append(in.findings, f)
}

// addValid adds a finding if it is valid, and otherwise notes the flaw.
func (in *input) addValid(f finding.Finding, offset int) {
	if err := intake.CheckFinding(&f); err == nil && in.Err() == nil {
		in.add(f, offset)
	} else if err != nil && in.flaw == nil && in.Err() == nil {
		in.flaw = in.At(offset, err)
	}
}

// warn names a part of a finding that could not be read.
func (in *input) warn(err error) {
	const most = 20 // Each takes a count of the lines before it.
	if len(in.warnings) < most {
		in.warnings = append(in.warnings, err.Error())
	} else if len(in.warnings) == most {
		in.warnings = append(in.warnings, "there are more such warnings")
	}
}

// readScalar reads any value, and returns it as text unless it is a list or an object.
func readScalar(in *input) string {
	switch in.Kind() {
	case '"', '0':
		return in.Label()
	case '[', '{':
		in.Raw()
		return ""
	}
	return string(in.Raw())
}

// looseTexts reads the strings and numbers of a list, or one of them alone.
func looseTexts(in *input) (texts []string) {
	add := func() {
		if text := readScalar(in); text != "" && text != "null" {
			texts = append(texts, text)
		}
	}
	if in.Kind() == '[' {
		in.List(add)
	} else {
		add()
	}
	return texts
}

// looseText reads a string or a number, and leaves any other value unread.
func looseText(in *input) string {
	if kind := in.Kind(); kind != '"' && kind != '0' {
		return ""
	}
	return in.Label()
}

// readLabelAt reads an object, and returns the label under one of its keys.
func readLabelAt(in *input, key string) (label string) {
	for o := in.Object(); o.Next(); {
		if o.Is(key) {
			label = in.Label()
		}
	}
	return label
}

// setMessage takes a linter's message as a title and, if it has more lines, a body.
func setMessage(f *finding.Finding, message string) {
	title, body, _ := strings.Cut(strings.TrimSpace(message), "\n")
	f.Title, f.Body = strings.TrimSpace(title), strings.TrimSpace(body)
}

// includeEnd turns a range that stops before its end column, as in SARIF and
// rdjson, into one that includes it.
func includeEnd(l *finding.Location) {
	if l.EndColumn == 1 && l.EndLine > l.Line {
		l.EndLine--
	}
	if l.EndColumn > 0 {
		l.EndColumn--
	}
}
