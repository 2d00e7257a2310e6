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
	"github.com/samefind/samefind/internal/intake"
	"github.com/samefind/samefind/internal/jsonx"
	"github.com/samefind/samefind/internal/limit"
	"github.com/samefind/samefind/internal/text"
)

// errUnreadable is the error for text that holds no findings, as JSON or as a linter's
// lines, such as a refusal, a review in plain words or a crash.
var errUnreadable = fmt.Errorf("%w, so the tool may have failed: %s", intake.ErrUnreadable, formatsRead+
	" (ruff --output-format sarif, eslint --format json, shellcheck --format gcc); for a clean run in text, name the format with --input-format")

var (
	errEmpty = errors.New(`the file is empty, so the review may have failed: ` +
		`if the tool prints nothing when it finds nothing, name its format, as in --input-format text`)
	errEmptyList = errors.New(`the file is an empty list, as a script or a model may leave when it fails: ` +
		`if it is a linter's clean report, name its format, as in --input-format codequality or eslint`)
	errNoFindings = errors.New(`"findings" is absent or null, so the review may have failed: if a model found nothing, write "findings": []; for a linter, ` + formatsRead)
)

// ReadRun reads a run with the zero [Reader].
func ReadRun(data []byte) (finding.Run, error) { return Reader{}.Run(data) }

// ReadReview reads a review with the zero [Reader].
func ReadReview(data []byte) (finding.Review, error) { return Reader{}.Review(data) }

// A Reader reads run files and linters' output: SARIF 2.1.0, rdjson, rdjsonl,
// Checkstyle, Code Climate, ESLint's JSON and lines of text. The zero value tells
// them apart by their content. A JSON object may stand in a code fence or among
// prose, or be encoded twice.
//
// A review that failed is an error or an incomplete run, never a run with no
// findings. JSON among prose is incomplete unless it says otherwise. Errors give
// the line, the column and the mend; the caller adds the file's name.
type Reader struct {
	// Root is the repository's absolute path. It places SARIF paths that count
	// from another directory inside it. Empty means that they count from the top.
	Root string
	// Dir becomes the [finding.Run.Dir] of each run, unless the file says where its paths count from.
	Dir string
	// Format is the one format to take: [JSON] for a run file, [SARIF], [CodeQuality],
	// "rdjson", "rdjsonl", "checkstyle", "eslint" or [Text]. Text may also be named
	// after its tool, which is then the producer: "gcc", "mypy", "flake8", "pylint",
	// "tsc", "govet" or "shellcheck". In text and rdjsonl, an empty file is then a clean run,
	// and so is [] in Code Quality and ESLint's JSON.
	Format Format
	// ErrorFormat describes text of another shape, in Vim's errorformat patterns.
	ErrorFormat []string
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
	producers, versions := []string{run.Producer}, []string{run.Version}
	for _, other := range review.Runs[1:] {
		producers, versions = append(producers, other.Producer), append(versions, other.Version)
		run.Findings = append(run.Findings, other.Findings...)
		run.Incomplete = cmp.Or(run.Incomplete, other.Incomplete)
	}
	run.Producer, run.Version = joinNames(producers), joinNames(versions)
	return run, nil
}

// Review reads a review of at least one run, with the verdict, confidence, merge
// status and missing validations if the file states them.
//
// With an error, the review has the findings that could still be read, if any, as
// an incomplete run.
func (r Reader) Review(data []byte) (finding.Review, error) {
	if len(data) > limit.RunBytes {
		return finding.Review{}, fmt.Errorf("%w: a run file holds at most 1 GiB: split the run", finding.ErrTooLarge)
	}
	named, err := r.named()
	if err != nil {
		return finding.Review{}, err
	}
	if data, err = text.Decode(data); err != nil {
		return finding.Review{}, err
	}
	return r.unwrap(data, named)
}

// unwrap finds the document in data and reads it. The named format may be nil.
func (r Reader) unwrap(data []byte, named inputFormat) (finding.Review, error) {
	_, isText := named.(textFormat)
	_, isLines := named.(rdjsonlFormat)
	switch trimmed := bytes.TrimSpace(data); {
	case len(trimmed) == 0 && (isText || isLines):
		return newInput(data, r).lints(r.toolName()), nil
	case len(trimmed) == 0:
		return finding.Review{}, errEmpty
	case isText:
		return r.lines(data)
	case trimmed[0] == '"' && jsontext.Value(trimmed).IsValid():
		inner, _ := jsontext.AppendUnquote(nil, trimmed) // valid, as just checked
		return r.unwrap(inner, named)
	}

	// Most files start with their document, and are read just once.
	start := len(echoed().Find(data))
	if kind := kindOf(data[start:]); kind != 0 {
		in, review, err := r.document(jsonx.From(data, start), named)
		if err != nil {
			return in.conclude(review, err)
		}
		// If more JSON may follow, the search below says what is wrong with that.
		if after := in.after(); kind != '{' || !bytes.ContainsAny(after, "{}]") {
			in.checkAround(string(data[:start]), string(after), review.Runs[0].Deterministic)
			return in.conclude(review, nil)
		}
	}

	before, object, broken := jsonx.Find(data, "findings", "runs", "diagnostics")
	switch {
	case object != nil:
	case broken != nil || named != nil:
		return finding.Review{}, cmp.Or(broken, errUnreadable)
	default:
		return r.lines(data)
	}
	end := len(before) + len(object)
	in, review, err := r.document(jsonx.From(data[:end], len(before)), named)
	if err = cmp.Or(broken, err); err == nil {
		in.checkAround(string(before), string(data[end:]), review.Runs[0].Deterministic)
	}
	return in.conclude(review, err)
}

// lines reads data as a linter's text.
func (r Reader) lines(data []byte) (finding.Review, error) {
	in := newInput(data, r)
	review, err := textFormat{}.read(in)
	return in.conclude(review, cmp.Or(in.flaw, in.Err(), err))
}

// document reads the JSON or XML that starts data.
func (r Reader) document(data []byte, named inputFormat) (*input, finding.Review, error) {
	in := newInput(data, r)
	format, start, err := recognise(data)
	in.start = start
	switch _, foreign := format.(foreignFormat); {
	case err != nil:
		return in, finding.Review{}, err
	case start.isEmptyList() && named == nil:
		return in, finding.Review{}, errEmptyList
	case start.isEmptyList() && named == eslintFormat{}: // Two formats may be [].
		format = named
	case named != nil && format != named && !foreign:
		return in, finding.Review{}, fmt.Errorf("the file is not in the format %q: name another, or none", r.Format)
	}
	review, err := format.read(in)
	return in, review, cmp.Or(in.flaw, in.Err(), err)
}

// conclude gives a review what was learnt of the file as a whole.
func (in *input) conclude(review finding.Review, err error) (finding.Review, error) {
	if err != nil {
		salvaged := finding.Run{Incomplete: err.Error(), Findings: slices.Clip(in.findings)}
		if len(salvaged.Findings) == 0 || intake.CheckRun(salvaged) != nil {
			return finding.Review{}, err
		}
		return finding.Review{Runs: []finding.Run{salvaged}}, err
	}
	for i := range review.Runs {
		review.Runs[i].Incomplete = cmp.Or(review.Runs[i].Incomplete, in.failure)
		if !in.anchored {
			review.Runs[i].Dir = in.Dir
		}
	}
	review.Runs[0].Unread = append(review.Runs[0].Unread, in.warnings...)
	dropCopies(review.Runs)
	return review, nil
}

// joinNames names several tools, or their versions, as one, whatever their order.
func joinNames(names []string) string {
	slices.Sort(names)
	return strings.TrimPrefix(strings.Join(slices.Compact(names), "+"), "+")
}
