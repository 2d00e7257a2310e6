package report

import (
	"bytes"
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/jsonx"
)

// runFileFormat is samefind's own. CommitBrief's JSON is a run file with other
// names for some keys.
type runFileFormat struct{}

func (runFileFormat) recognises(start *opening) bool { return start.keys["findings"] != 0 }

func (runFileFormat) read(in *input) (finding.Review, error) {
	var file runFile
	for o := in.Object(); o.Next(); {
		file.member(in, &o)
	}
	if file.run.Findings == nil {
		return finding.Review{}, errNoFindings
	}
	return file.review(), nil
}

// A runFile gathers the top-level members of a run file.
type runFile struct {
	run        finding.Run
	conclusion finding.Review
	hasContent bool
}

func (r *runFile) member(in *input, o *jsonx.Object) {
	switch {
	case o.Is("findings"):
		r.run.Findings = readFindings(in)
	case o.Is("producer"):
		r.run.Producer = in.Text()
	case o.Is("deterministic"):
		r.run.Deterministic = in.Bool()
	case o.Is("head"):
		r.run.Head = in.Label()
	case o.Is("incomplete"):
		r.run.Incomplete = cmp.Or(readFailure(in, "no reason given"), r.run.Incomplete)
	case o.Also("error"), o.Also("errors"), o.Also("refusal"):
		r.run.Incomplete = cmp.Or(r.run.Incomplete, readFailure(in, "the producer reported an error"))
	case o.Is("covered"):
		r.run.Covered = readOthers(in, readCovered)
	case o.Is("priorFindingDispositions"):
		r.run.Dispositions = append(r.run.Dispositions, readOthers(in, readDisposition)...)

	// Other tools use the keys below in ways of their own, which are let be.
	case o.Also("content"):
		r.hasContent = strings.TrimSpace(looseText(in)) != ""
	case o.Also("verdict"):
		r.conclusion.Verdict = oneOf(looseText(in), finding.LooksGood, finding.NeedsAttention)
	case o.Also("mergeStatus"):
		r.conclusion.MergeStatus = oneOf(looseText(in), finding.MergeReady, finding.MergeCaution, finding.MergeBlock)
	case o.Also("confidence"):
		if n, _ := strconv.Atoi(looseText(in)); 1 <= n && n <= 5 {
			r.conclusion.Confidence = n
		}
	case o.Also("missingValidations"):
		r.conclusion.MissingValidations = in.Texts()
	default:
		in.refuseOtherList(o)
	}
}

func (r *runFile) review() finding.Review {
	if r.hasContent && len(r.run.Findings) == 0 {
		r.run.Incomplete = cmp.Or(r.run.Incomplete, `the review is raw text in "content", which its producer could not read as findings`)
	}
	r.conclusion.Runs = []finding.Run{r.run}
	return r.conclusion
}

func readFindings(in *input) (findings []finding.Finding) {
	if in.Kind() == '"' { // models that call tools sometimes encode the list twice
		offset := in.Offset()
		inner := newInput([]byte(in.Text()), in.root)
		findings = readFindings(inner)
		if inner.End(); inner.Err() != nil {
			in.FailAt(offset, fmt.Errorf("found text: write a list in [ ]; read as JSON, the text fails at %w", inner.Err()))
		}
		return findings
	}
	return in.readList(func() {
		offset := in.Offset()
		f := readFinding(in)
		in.check(f, offset)
		in.add(f, offset)
	})
}

func readFinding(in *input) finding.Finding {
	var f, alias finding.Finding // a key of ours goes before another name for it
	for o := in.Object(); o.Next(); {
		switch {
		case locationMember(in, &o, &f.Location):
		case o.Is("rule_id"):
			f.RuleID = in.Label()
		case o.Is("category"):
			f.Category = in.Label()
		case o.Is("severity"):
			f.Severity = finding.ParseSeverity(in.Label())
		case o.Is("title"):
			f.Title = in.Text()
		case o.Is("body"):
			f.Body = in.Text()
		case o.Is("suggestion"):
			f.Suggestion = in.Text()
		case o.Is("fingerprint"):
			f.ProducerID = in.Label()
		case o.Is("context_ids"):
			f.ContextIDs = in.Texts()

		case o.Is("findingFingerprint"):
			alias.ProducerID = in.Label()
		case o.Is("checkName"):
			alias.RuleID = in.Label()
		case o.Also("rule"):
			alias.RuleID = cmp.Or(alias.RuleID, looseText(in))
		case o.Is("description"):
			alias.Body = cmp.Or(looseText(in), alias.Body)
		case o.Also("message"):
			alias.Body = cmp.Or(alias.Body, looseText(in))
		}
	}
	f.RuleID, f.ProducerID = cmp.Or(f.RuleID, alias.RuleID), cmp.Or(f.ProducerID, alias.ProducerID)
	f.Body = cmp.Or(f.Body, alias.Body)
	return f
}

// locationMember reads the current member if it is part of a location.
func locationMember(in *input, o *jsonx.Object, l *finding.Location) bool {
	switch {
	case o.Is("path"):
		l.Path = cmp.Or(in.Label(), l.Path)
	case o.Is("file"), o.Also("file_path"), o.Also("filename"):
		l.Path = cmp.Or(l.Path, looseText(in))
	case o.Is("line"):
		l.Line = cmp.Or(in.Int(), l.Line)
	case o.Is("start_line"), o.Is("line_start"):
		l.Line = cmp.Or(l.Line, in.Int())
	case o.Is("end_line"):
		l.EndLine = cmp.Or(in.Int(), l.EndLine)
	case o.Is("line_end"):
		l.EndLine = cmp.Or(l.EndLine, in.Int())
	case o.Is("column"):
		l.Column = in.Int()
	case o.Is("end_column"):
		l.EndColumn = in.Int()
	case o.Is("side"):
		offset := in.Offset()
		if err := l.Side.UnmarshalText([]byte(in.Label())); err != nil {
			in.FailAt(offset, err)
		}
	default:
		return false
	}
	return true
}

// readCovered reads a path, or an object with a path and lines.
func readCovered(in *input) (l finding.Location) {
	if in.Kind() != '{' {
		return finding.Location{Path: in.Text()}
	}
	for o := in.Object(); o.Next(); {
		locationMember(in, &o, &l)
	}
	return l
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

// readFailure reads why a run failed. Any value that is not empty means that it
// did; one that is not text stands for the given reason.
func readFailure(in *input, reason string) string {
	if in.Kind() == '"' {
		return strings.TrimSpace(in.Text())
	}
	switch string(bytes.Join(bytes.Fields(in.Raw()), nil)) {
	case "false", "0", "{}", "[]":
		return ""
	}
	return reason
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
