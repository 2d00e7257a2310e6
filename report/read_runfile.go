package report

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"unicode"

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
	return file.review(in), nil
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

func readFindings(in *input) []finding.Finding {
	if in.Kind() == '"' { // models that call tools sometimes encode the list twice
		offset := in.Offset()
		inner := newInput([]byte(in.Text()), in.Reader)
		in.findings = readFindings(inner)
		inner.End()
		if err := cmp.Or(inner.Err(), inner.flaw); err != nil {
			in.FailAt(offset, fmt.Errorf("found text: write a list in [ ]; read as JSON, the text fails at %w", err))
		}
		in.warnings = inner.warnings
		return in.findings
	}
	return in.readList(func() {
		offset := in.Offset()
		in.addValid(readFinding(in), offset)
	})
}

func readFinding(in *input) finding.Finding {
	var (
		f, alias finding.Finding // a key of ours goes before another name for it
		where    placeReader
		graded   bool
	)
	for o := in.Object(); o.Next(); {
		switch {
		case o.Is("title"):
			f.Title = readWords(in)
		case o.Also("body"):
			f.Body = readWords(in)
		case o.Also("rule_id"):
			f.RuleID = looseText(in)
		case o.Is("severity"):
			f.Severity, graded = readSeverity(in, ""), true
		case where.member(in, &o):
		case o.Also("category"):
			f.Category = looseText(in)
		case o.Also("suggestion"):
			f.Suggestion = readWords(in)
		case o.Also("fingerprint"):
			f.ProducerID = looseText(in)
		case o.Also("repeats"):
			f.Repeats = strings.TrimSpace(looseText(in))
		case o.Also("context_ids"):
			f.ContextIDs = looseTexts(in)

		case o.Also("findingFingerprint"):
			alias.ProducerID = looseText(in)
		case o.Also("checkName"):
			alias.RuleID = cmp.Or(looseText(in), alias.RuleID)
		case o.Also("rule"):
			alias.RuleID = cmp.Or(alias.RuleID, looseText(in))
		case o.Also("priority"):
			alias.Severity = max(alias.Severity, readSeverity(in, "P"))
		case o.Also("level"):
			alias.Severity = max(alias.Severity, readSeverity(in, ""))
		case o.Also("description"):
			alias.Body = cmp.Or(readWords(in), alias.Body)
		case o.Also("message"):
			alias.Body = cmp.Or(alias.Body, readWords(in))
		case o.Also("comment"), o.Also("issue"), o.Also("summary"):
			alias.Title = cmp.Or(alias.Title, readWords(in))
		default:
			where.skip(in, &o)
		}
	}
	f.Location = where.location(in)
	f.RuleID, f.ProducerID = cmp.Or(f.RuleID, alias.RuleID), cmp.Or(f.ProducerID, alias.ProducerID)
	if f.Body = cmp.Or(f.Body, alias.Body); f.Title == "" && f.Body == "" {
		f.Body = alias.Title
	}
	if !graded {
		f.Severity = cmp.Or(alias.Severity, taggedSeverity(f.Title))
	}
	return f
}

// readWords reads a string, and leaves any other value unread.
func readWords(in *input) string {
	if in.Kind() != '"' {
		return ""
	}
	return in.Text()
}

var errNoSeverity = errors.New("this is no severity, and gates as high: write blocker, high, medium, low or info")

// readSeverity reads a severity, or the gravest among a few words, as in "🔴 High
// (under load)". A number has a meaning only after a scale's letter, as in P1.
func readSeverity(in *input, scale string) (severity finding.Severity) {
	offset, kind := in.Offset(), in.Kind()
	text := readScalar(in)
	if len(text) == 1 && '0' <= text[0] && text[0] <= '3' { // A greater number is on another scale.
		text = scale + text
	}
	if severity = finding.ParseSeverity(text); severity != finding.Unknown || text == finding.Unknown.String() || text == "" && kind == '"' {
		return severity
	}
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		severity = max(severity, finding.ParseSeverity(word))
	}
	if severity == finding.Unknown {
		in.warn(in.At(offset, errNoSeverity))
	}
	return severity
}

// taggedSeverity reads the tag in a title such as "[P1] Avoid eval".
func taggedSeverity(title string) finding.Severity {
	if tag, _, closed := strings.Cut(title, "]"); closed && strings.HasPrefix(tag, "[") {
		return finding.ParseSeverity(tag[1:])
	}
	return finding.Unknown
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
