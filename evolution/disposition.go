package evolution

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/samefind/samefind/code"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/fate"
	"github.com/samefind/samefind/internal/intake"
	"github.com/samefind/samefind/internal/secret"
)

// minQuote is how many letters and digits a quote needs. Less than that, such
// as "return nil", can be found in any file.
const minQuote = 10

// checkDispositions puts the review's dispositions through three gates.
func (c Comparison) checkDispositions(facts Facts) (accepted []finding.Disposition, rejected []Rejection) {
	var claims []finding.Disposition
	for _, run := range c.current.review.Runs {
		claims = append(claims, run.Dispositions...)
	}
	if len(claims) == 0 {
		return nil, nil
	}
	// Of two claims about one finding the first is taken, and "resolved" sorts last.
	slices.SortStableFunc(claims, func(a, b finding.Disposition) int {
		return cmp.Or(cmp.Compare(a.FindingID, b.FindingID), cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Explanation, b.Explanation))
	})

	gate := dispositionGate{earlier: c.earlier, position: map[string]int{}, closed: map[int]error{}}
	for i, id := range c.earlier.ids {
		gate.position[id] = i
	}
	for _, p := range c.reportedPairs() {
		gate.closed[p.Before] = errReportedAgain
	}
	for _, d := range claims {
		err := cmp.Or(checkEvidence(d.Evidence, c.current.head, facts.Code.After), gate.check(d))
		if err == nil && d.Kind != finding.FalsePositive && !c.changedFor(d, gate.position[d.FindingID], facts) {
			err = errNothingChanged
		}
		if err != nil {
			rejected = append(rejected, Rejection{Disposition: d, Reason: err.Error()})
			continue
		}
		accepted = append(accepted, d)
		gate.closed[gate.position[d.FindingID]] = errDisposedTwice
	}
	return accepted, rejected
}

var (
	errReportedAgain  = errors.New("the finding is reported again in this review")
	errDisposedTwice  = errors.New("another disposition of this review names the finding")
	errNothingChanged = errors.New("neither the finding's code nor the quoted code has changed since it was reported: only false_positive needs no change")
)

// changedFor is the third gate: the symbol of the finding at a position has changed since
// its last report, or else code that the disposition quotes may have.
func (c Comparison) changedFor(d finding.Disposition, at int, facts Facts) bool {
	was, shown := c.earlier.withoutText(at), c.examine([]int{at}, facts)[0]
	if !was.Open() || shown.Fate != fate.Untouched && shown.Fate != fate.Unknown && !shown.SameFile {
		return true
	}
	knowsReported := facts.Code.Before != facts.Code.After && (c.past == nil || sameHead(was.Head, c.past.Head()))
	return slices.ContainsFunc(d.Evidence, func(quote finding.Quote) bool {
		path, _ := intake.QuotedPath(quote)
		before, own := facts.Code.Before.Content(path), path == shown.Record.Path
		switch {
		case own && shown.SameFile:
			return false
		case !knowsReported || before.Presence == code.Unknown:
			return own && !was.Subject.IsZero() || !sameHead(was.Head, c.current.head)
		case own:
			return !holds(path, before.Data, quote.Text)
		}
		return !bytes.Equal(before.Data, facts.Code.After.Content(path).Data)
	})
}

// checkEvidence is the first gate: every quote is really in the reviewed code.
func checkEvidence(evidence []finding.Quote, head string, tree *code.Tree) error {
	if len(evidence) == 0 {
		return errors.New("it has no evidence")
	}
	for i, quote := range evidence {
		if err := checkQuote(quote, head, tree); err != nil {
			return fmt.Errorf("evidence[%d]: %w", i, err)
		}
	}
	return nil
}

func checkQuote(quote finding.Quote, head string, tree *code.Tree) error {
	path, local := intake.QuotedPath(quote)
	switch {
	case !sameHead(quote.Head, head):
		return fmt.Errorf("it is from head %q, and the review is of %q", quote.Head, head)
	case !local:
		return fmt.Errorf("%q is not a relative path inside the repository", quote.Path)
	case substance(quote.Text) < minQuote:
		return fmt.Errorf("the quote is trivial: it needs %d letters or digits", minQuote)
	}
	data := tree.Content(path).Data
	if data == nil {
		return fmt.Errorf("%q cannot be read at this head", path)
	}
	if !holds(path, data, quote.Text) {
		return fmt.Errorf("the quote is not in %q", path)
	}
	return nil
}

// holds reports whether a file has a quote. A model is shown lines, not line ends.
func holds(path string, file []byte, quote string) bool {
	quote = strings.ReplaceAll(quote, "\r\n", "\n")
	if secret.IsMasked(quote) { // as in a run that the review command printed
		file = []byte(secret.Code(path, string(file)))
	}
	return bytes.Contains(file, []byte(quote)) || bytes.Contains(file, []byte(strings.ReplaceAll(quote, "\n", "\r\n")))
}

func substance(text string) (n int) {
	for _, r := range text {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			n++
		}
	}
	return n
}

// dispositionGate is the second gate: a claim names an earlier report, and
// nothing in the review contradicts it.
type dispositionGate struct {
	earlier  earlier
	position map[string]int // by ID
	closed   map[int]error  // why the finding at a position takes no disposition
}

func (g dispositionGate) check(d finding.Disposition) error {
	at, known := g.position[d.FindingID]
	switch {
	case !known:
		return fmt.Errorf("no earlier finding has the ID %q", d.FindingID)
	case !slices.Contains(g.earlier.withoutText(at).Origins, d.PriorReviewKey):
		return fmt.Errorf("review %q did not report %s", d.PriorReviewKey, d.FindingID)
	case outcomeOf(d.Kind) == "":
		return fmt.Errorf("%q is not resolved, false_positive or no_longer_applicable", d.Kind)
	}
	return g.closed[at]
}

// outcomeOf returns the outcome that a disposition claims, or "" if it is of no
// known kind.
func outcomeOf(kind finding.DispositionKind) Outcome {
	switch kind {
	case finding.Resolved:
		return Fixed
	case finding.FalsePositive:
		return FalsePositive
	case finding.NoLongerApplicable:
		return NoLongerApplicable
	}
	return ""
}

func kindsByID(dispositions []finding.Disposition) map[string]finding.DispositionKind {
	if len(dispositions) == 0 {
		return nil
	}
	kinds := make(map[string]finding.DispositionKind, len(dispositions))
	for _, d := range dispositions {
		kinds[d.FindingID] = d.Kind
	}
	return kinds
}
