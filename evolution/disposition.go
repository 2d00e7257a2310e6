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
	"github.com/samefind/samefind/internal/intake"
	"github.com/samefind/samefind/internal/secret"
)

// minQuote is how many letters and digits a quote needs. Less than that, such
// as "return nil", can be found in any file.
const minQuote = 10

// checkDispositions puts the review's dispositions through both gates.
func (c Comparison) checkDispositions(tree *code.Tree) (accepted []finding.Disposition, rejected []Rejection) {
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
	for _, p := range c.matching.Pairs {
		gate.closed[p.Before] = errReportedAgain
	}
	for _, d := range claims {
		if err := cmp.Or(checkEvidence(d.Evidence, c.current.head, tree), gate.check(d)); err != nil {
			rejected = append(rejected, Rejection{Disposition: d, Reason: err.Error()})
			continue
		}
		accepted = append(accepted, d)
		gate.closed[gate.position[d.FindingID]] = errDisposedTwice
	}
	return accepted, rejected
}

var (
	errReportedAgain = errors.New("the finding is reported again in this review")
	errDisposedTwice = errors.New("another disposition of this review names the finding")
)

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
	// A model is shown lines, not line ends.
	text := strings.ReplaceAll(quote.Text, "\r\n", "\n")
	if secret.IsMasked(text) { // as in a run that the review command printed
		data = []byte(secret.Code(path, string(data)))
	}
	if !bytes.Contains(data, []byte(text)) && !bytes.Contains(data, []byte(strings.ReplaceAll(text, "\n", "\r\n"))) {
		return fmt.Errorf("the quote is not in %q", path)
	}
	return nil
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
	case !slices.Contains(g.earlier.entry(at).Origins, d.PriorReviewKey):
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
