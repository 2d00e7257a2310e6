package evolution

import (
	"fmt"
	"slices"

	"github.com/samefind/samefind/code"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/fingerprint"
	"github.com/samefind/samefind/internal/digest"
	"github.com/samefind/samefind/internal/match"
	"github.com/samefind/samefind/internal/opaque"
)

// maxJudgements is how many of a judge's answers a history keeps.
const maxJudgements = 1000

// Judgements are what a judge has answered. A [History] keeps them, so that a rerun
// neither asks again nor comes out otherwise. The zero value holds none.
type Judgements struct {
	latest []judgement // the oldest first
	byKey  map[string]verdict
}

type judgement struct {
	// Key is a hash of the question.
	Key     string  `json:"key"`
	Verdict verdict `json:"verdict"`
}

type verdict string

const (
	sameFinding  verdict = "same"
	otherFinding verdict = "other"
	notFixed     verdict = "not_fixed"
	unproven     verdict = "unproven" // it said fixed, and quoted no changed code
)

func (j Judgements) has(key string) bool { return j.byKey[key] != "" }

// with returns the judgements with more added, less the oldest if there are too many.
func (j Judgements) with(more []judgement) Judgements {
	if len(more) == 0 {
		return j
	}
	all := slices.Concat(j.latest, more)
	j = Judgements{latest: all[max(0, len(all)-maxJudgements):], byKey: map[string]verdict{}}
	for _, said := range j.latest {
		j.byKey[said.Key] = said.Verdict
	}
	return j
}

// Match is [Match], in which a pair that the judge has decided stays so.
func (j Judgements) Match(before, after []fingerprint.Record, c code.Change) Matching {
	candidates := match.Weigh(match.Input{Before: before, After: after, Code: opaque.Change(c), Depth: j.depth()})
	return describe(j.apply(candidates, before, after, nil).Assign(), before, after, c)
}

// depth returns how weak a pair may be that the judge has decided.
func (j Judgements) depth() match.Depth {
	if len(j.latest) == 0 {
		return match.ToAssign
	}
	return match.ToJudge
}

// apply returns the candidates as the judge left them. What it said of any of an earlier
// finding's reports, which earlier holds by position, it said of the finding.
func (j Judgements) apply(all match.Candidates, before, after []fingerprint.Record, earlier map[int][]fingerprint.Record) match.Candidates {
	if len(j.latest) == 0 {
		return all
	}
	return all.Judged(func(old, now int) (same, known bool) {
		said := j.byKey[pairKey(&before[old], &after[now])]
		for i := 0; said == "" && i < len(earlier[old]); i++ {
			said = j.byKey[pairKey(&earlier[old][i], &after[now])]
		}
		return said == sameFinding, said != ""
	})
}

// pairKey names the question whether two reports are one finding, in either order. It
// outlasts a shift of their lines, and no change to their words or their flagged code.
func pairKey(a, b *fingerprint.Record) string {
	names := []string{reportName(a), reportName(b)}
	slices.Sort(names)
	return digest.Short(names[0], names[1])
}

func reportName(r *fingerprint.Record) string {
	evidence := opaque.Open(&r.Evidence)
	return fmt.Sprint(r.Path, " ", evidence.Text.Text, " ", evidence.Code().Keys().Line)
}

// absenceKey names the question whether a finding is fixed in its file as that is now.
func absenceKey(t *Tracked, now *code.Tree) string {
	file, _ := opaque.Tree(now).Sketch(finding.Location{Path: t.Record.Path})
	return digest.Short(t.ID, t.Head, fmt.Sprint(file.Keys().Body, len(now.Content(t.Record.Path).Data)))
}
