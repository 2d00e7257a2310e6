package report

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/jsonx"
	"github.com/samefind/samefind/internal/text"
)

// ErrNoJSON is the error for text that holds no findings as JSON, whole or
// broken, such as a refusal or a review in plain words.
var ErrNoJSON = errors.New(`no JSON with findings in the text: give a run file such as {"findings": []}, SARIF or rdjson`)

var (
	errEmpty      = errors.New(`the file is empty, so the review may have failed: if it found nothing, write {"findings": []}`)
	errBareList   = errors.New(`found a bare list: write {"findings": [...]}`)
	errNoFindings = errors.New(`"findings" is absent or null, so the review may have failed: if it found nothing, write "findings": []`)
)

// ReadRun reads a run with the zero [Reader].
func ReadRun(data []byte) (finding.Run, error) { return Reader{}.Run(data) }

// ReadReview reads a review with the zero [Reader].
func ReadReview(data []byte) (finding.Review, error) { return Reader{}.Review(data) }

// A Reader reads run files, SARIF 2.1.0, rdjson, rdjsonl and CommitBrief's JSON,
// and tells them apart by their content. The JSON may stand in a code fence or
// among prose, or be encoded twice.
//
// A review that failed is an error or an incomplete run, never a run with no
// findings. JSON among prose is incomplete unless it says otherwise. Errors give
// the line, the column and the mend; the caller adds the file's name.
type Reader struct {
	// Root is the repository's absolute path. It places SARIF paths that count
	// from another directory inside it. Empty means that they count from the top.
	Root string
	// IgnoreToolFailure takes a linter's findings for all that it has, though it
	// says that it failed. Some tools say so whenever they find anything.
	IgnoreToolFailure bool
}

// Run reads one run. The runs of a SARIF log are joined, in order, into one that
// is incomplete if any of them is.
func (r Reader) Run(data []byte) (finding.Run, error) {
	review, err := r.Review(data)
	if err != nil {
		return finding.Run{}, err
	}
	run := review.Runs[0]
	producers := []string{run.Producer}
	for _, other := range review.Runs[1:] {
		producers = append(producers, other.Producer)
		run.Findings = append(run.Findings, other.Findings...)
		run.Unread = append(run.Unread, other.Unread...)
		run.Version = strings.Trim(run.Version+"+"+other.Version, "+")
		run.Incomplete = cmp.Or(run.Incomplete, other.Incomplete)
	}
	run.Producer = joinProducers(producers)
	return run, nil
}

// Review reads a review of at least one run, with the verdict, confidence, merge
// status and missing validations if the file states them.
//
// With an error, the review has the findings that could still be read, if any, as
// an incomplete run.
func (r Reader) Review(data []byte) (finding.Review, error) {
	if len(data) > finding.MaxRunBytes {
		return finding.Review{}, fmt.Errorf("%w: a run file holds at most 1 GiB: split the run", finding.ErrTooLarge)
	}
	data, err := text.Decode(data)
	if err != nil {
		return finding.Review{}, err
	}
	return r.unwrap(data)
}

// unwrap finds the document in data and reads it.
func (r Reader) unwrap(data []byte) (finding.Review, error) {
	trimmed := bytes.TrimSpace(data)
	switch {
	case len(trimmed) == 0:
		return finding.Review{}, errEmpty
	case trimmed[0] == '{':
		// Only other text calls for the search below, which reads the file once more.
		if in, review, err := r.document(data); err != nil || len(in.Rest()) == 0 {
			return in.conclude(review, err)
		}
	case trimmed[0] == '[' && jsontext.Value(trimmed).IsValid():
		return finding.Review{}, errBareList
	case trimmed[0] == '"' && jsontext.Value(trimmed).IsValid():
		inner, _ := jsontext.AppendUnquote(nil, trimmed) // valid, as just checked
		return r.unwrap(inner)
	}
	before, object, broken := jsonx.Find(data, "findings", "runs", "diagnostics")
	if object == nil {
		return finding.Review{}, cmp.Or(broken, ErrNoJSON)
	}
	end := len(before) + len(object)
	in, review, err := r.document(jsonx.From(data[:end], len(before)))
	if err = cmp.Or(broken, err); err == nil {
		in.checkAround(string(before), string(data[end:]), review.Runs[0].Deterministic)
	}
	return in.conclude(review, err)
}

// document reads the document that starts data.
func (r Reader) document(data []byte) (*input, finding.Review, error) {
	in := newInput(data, r)
	format, err := recognise(data)
	if err != nil {
		return in, finding.Review{}, err
	}
	if format == nil {
		format = runFileFormat{} // which says what the file lacks
	}
	review, err := format.read(in)
	return in, review, cmp.Or(in.flaw, in.Err(), err)
}

// conclude gives a review what was learnt of the file as a whole.
func (in *input) conclude(review finding.Review, err error) (finding.Review, error) {
	if err != nil {
		salvaged := finding.Run{Incomplete: err.Error(), Findings: slices.Clip(in.findings)}
		if len(salvaged.Findings) == 0 || salvaged.Validate() != nil {
			return finding.Review{}, err
		}
		return finding.Review{Runs: []finding.Run{salvaged}}, err
	}
	for i := range review.Runs {
		review.Runs[i].Incomplete = cmp.Or(review.Runs[i].Incomplete, in.failure)
	}
	review.Runs[0].Unread = append(review.Runs[0].Unread, in.warnings...)
	return review, nil
}

// joinProducers names several tools as one producer, whatever their order.
func joinProducers(names []string) string {
	slices.Sort(names)
	return strings.TrimPrefix(strings.Join(slices.Compact(names), "+"), "+")
}
