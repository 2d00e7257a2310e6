package report

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/jsonx"
)

// runFileFormat is samefind's own. CommitBrief's JSON is a run file with other
// names for some keys.
type runFileFormat struct{}

func (runFileFormat) recognises(start *opening) bool { return start.is('{', "findings") }

func (runFileFormat) read(in *input) (finding.Review, error) {
	var file runFile
	for o := in.Object(); o.Next(); {
		file.member(in, &o)
	}
	if file.run.Findings == nil {
		return finding.Review{}, errNoFindings
	}
	if file.hasReviews {
		if _, err := evolution.ParseHistory(in.data); err == nil {
			return finding.Review{}, errors.New("this is a history, and no run: give the reviewer's or linter's output")
		}
	}
	return file.review(in), nil
}

// A runFile gathers the top-level members of a run file.
type runFile struct {
	run        finding.Run
	conclusion finding.Review
	hasContent bool
	hasReviews bool // as a history has, whose findings could pass for a run's
}

func (r *runFile) member(in *input, o *jsonx.Object) {
	switch {
	case o.Is("findings"):
		r.run.Findings = readFindings(in)
	case o.Is("deterministic"):
		r.run.Deterministic = in.Bool()
	case o.Is("covered"):
		r.run.Covered = readOthers(in, readCovered)
	case o.Is("priorFindingDispositions"):
		r.run.Dispositions = append(r.run.Dispositions, readOthers(in, readDisposition)...)

	// Other tools use the keys below in ways of their own, which are let be.
	case o.Also("producer"):
		r.run.Producer = looseText(in)
	case o.Also("producer_version"), o.Also("tool_version"), o.Also("version"):
		r.run.Version = cmp.Or(r.run.Version, looseText(in))
	case o.Also("category"):
		r.run.Category = looseText(in)
	case o.Also("head"):
		r.run.Head = looseText(in)
	case o.Also("unread"):
		r.run.Unread = looseTexts(in)
	case o.Also("content"):
		r.hasContent = strings.TrimSpace(looseText(in)) != ""
	case o.Also("verdict"):
		r.conclusion.Verdict = oneOf(readConclusion(in, o), finding.LooksGood, finding.NeedsAttention)
	case o.Also("mergeStatus"):
		r.conclusion.MergeStatus = oneOf(readConclusion(in, o), finding.MergeReady, finding.MergeCaution, finding.MergeBlock)
	case o.Also("overall_correctness"):
		readConclusion(in, o)
	case o.Also("confidence"):
		if n := readNumber(in); 1 <= n && n <= 5 {
			r.conclusion.Confidence = n
		}
	case o.Also("missingValidations"):
		r.conclusion.MissingValidations = looseTexts(in)
	default:
		r.hasReviews = r.hasReviews || o.Name() == "reviews"
		in.otherMember(o)
	}
}

// readConclusion reads a verdict, and notes one that is against the change.
func readConclusion(in *input, o *jsonx.Object) string {
	word := looseText(in)
	if word != "" && !isFavourable(word) {
		in.objection = o.Name()
	}
	return word
}

func (r *runFile) review(in *input) finding.Review {
	// A change may need attention for what could not be checked, and still be fit to merge.
	wary := r.conclusion.Verdict == finding.NeedsAttention && (r.conclusion.MergeStatus == finding.MergeCaution || r.conclusion.MergeStatus == finding.MergeReady)
	switch {
	case len(r.run.Findings) > 0:
	case r.hasContent:
		in.fail(`the review is raw text in "content", which its producer could not read as findings`)
	case in.objection != "" && !wary:
		in.fail(fmt.Sprintf("its %q is against the change, and it has no finding: report each problem as one", in.objection))
	case r.conclusion.Confidence == 1 && len(r.conclusion.MissingValidations) > 0:
		in.fail("it has no finding, the lowest confidence, and checks that it could not make: give the reviewer what it lacks")
	}
	r.conclusion.Runs = []finding.Run{r.run}
	return r.conclusion
}

// readCovered reads a path, or an object with a path and lines. Lines that cannot
// be read are an error here: without them, the whole file would count as covered.
func readCovered(in *input) finding.Location {
	if in.Kind() != '{' {
		return finding.Location{Path: in.Text()}
	}
	var where placeReader
	offset := in.Offset()
	at := where.value(in, parsePlace)
	if where.doubt != nil {
		in.FailAt(offset, errors.New(`cannot read this place: write "path", and numbers for "line" and "end_line"`))
	}
	return at
}

func readDisposition(in *input) (d finding.Disposition) {
	for o := in.Object(); o.Next(); {
		switch {
		case o.Is("priorReviewKey"):
			d.PriorReviewKey = in.Text()
		case o.Is("fingerprint"):
			d.FindingID = in.Text()
		case o.Is("disposition"):
			// An unknown value is kept, to be rejected with a reason.
			kind := in.Text()
			d.Kind = cmp.Or(oneOf(kind, finding.Resolved, finding.FalsePositive, finding.NoLongerApplicable), finding.DispositionKind(kind))
		case o.Is("explanation"):
			d.Explanation = in.Text()
		case o.Is("evidence"):
			d.Evidence = append(d.Evidence, readOthers(in, readQuote)...)
		}
	}
	return d
}

func readQuote(in *input) (q finding.Quote) {
	for o := in.Object(); o.Next(); {
		switch {
		case o.Is("headSha"):
			q.Head = in.Text()
		case o.Is("path"):
			q.Path = in.Text()
		case o.Is("quote"):
			q.Text = in.Text()
		}
	}
	return q
}

// oneOf returns the choice that word spells, or "".
func oneOf[T ~string](word string, choices ...T) T {
	joined := strings.NewReplacer("_", "", "-", "", " ", "").Replace
	for _, choice := range choices {
		if strings.EqualFold(joined(word), joined(string(choice))) {
			return choice
		}
	}
	return ""
}
