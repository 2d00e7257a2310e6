package evolution

import (
	"cmp"
	"maps"
	"slices"

	"github.com/samefind/samefind/code"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/fingerprint"
	"github.com/samefind/samefind/internal/excerpt"
	"github.com/samefind/samefind/internal/fate"
	"github.com/samefind/samefind/internal/locate"
	"github.com/samefind/samefind/internal/opaque"
)

// The most questions of each kind that one review puts to a judge, the likeliest first.
const (
	maxDoubts   = 100
	maxAbsences = 50
)

// Questions are what a judge is asked about one review. They hold no secret value.
type Questions struct {
	Doubts   []Doubt
	Absences []Absence
}

// A Doubt asks whether two findings are the same.
type Doubt struct {
	// Earlier has as much of its text as a history or a baseline keeps.
	Earlier, Current finding.Finding
	// EarlierCode and CurrentCode are the numbered lines around each, with ">" before
	// the flagged ones. Either is empty if its code is not known.
	EarlierCode, CurrentCode string
	// Score is the matcher's; see [Pair].
	Score float64

	key string
}

// An Absence asks whether a change fixed a finding that was not reported again.
type Absence struct {
	// Finding is at the place where its code is now, or would be.
	Finding finding.Finding
	// Change is what was done to its file since it was last reported: numbered lines,
	// with "-" before those that were removed and "+" before those that were added. The
	// findings of one file share it.
	Change string

	id, key string
	change  excerpt.Change
}

// Answers are what a judge says, by the position of each question. One that it leaves
// out keeps its offline result.
type Answers struct {
	// Same says of a doubt whether its findings are one.
	Same map[int]bool
	// Fixed holds, for an absence, a quote of the code whose addition or removal fixed
	// the finding, or "" if it still stands. A quote that is no changed code decides nothing.
	Fixed map[int]string
}

// Questions returns what is in doubt: each plausible candidate of a model's finding, each
// match whose words or code changed much, and each unreported finding whose file changed.
// What a judge has answered before is left out.
//
// reported holds, by head, the files of the earlier findings that were last reported at
// it. Where it lacks one, facts.Code.Before stands in. The review's doubts about
// other findings, such as a baseline's entries, are asked too: [Judgements.Match] heeds the answers.
func (c Comparison) Questions(facts Facts, reported map[string]*code.Tree, others ...History) Questions {
	cutter := &excerpt.Cutter{Mask: c.current.secrets.Text}
	doubts, inDoubt := c.doubts(facts, cutter)
	for _, h := range others {
		h.Findings = slices.DeleteFunc(slices.Clone(h.Findings), func(t Tracked) bool { return t.Record.Deterministic })
		if len(h.Findings) == 0 {
			continue
		}
		h.Judgements = c.judgements
		now := Facts{Code: code.Change{After: facts.Code.After}}
		more, _ := Follow(h, c.current, now.Code).doubts(now, cutter)
		doubts = append(doubts, slices.DeleteFunc(more, func(d Doubt) bool {
			return slices.ContainsFunc(doubts, func(asked Doubt) bool { return asked.key == d.key })
		})...)
	}
	return Questions{Doubts: doubts[:min(len(doubts), maxDoubts)], Absences: c.absences(facts, reported, inDoubt, cutter)}
}

// doubts returns the pairs to ask about, and the positions of their earlier findings.
func (c Comparison) doubts(facts Facts, cutter *excerpt.Cutter) (doubts []Doubt, earlier map[int]bool) {
	show := func(tree *code.Tree, r *fingerprint.Record) string {
		if r.Secret || r.Side == finding.OldSide {
			return ""
		}
		return cutter.At(tree, r.Location)
	}
	earlier = map[int]bool{}
	for _, p := range c.judgedCandidates().Doubts(c.assigned, c.mayBeOne) {
		if p.Judged || len(doubts) == maxDoubts {
			continue
		}
		old, d := &c.earlier.records[p.Before], c.doubt(p.Before, p.After, p.Score)
		if d.CurrentCode = show(facts.Code.After, &c.current.survivors[p.After]); hasCodeAt(facts.Code.Before, old) {
			d.EarlierCode = show(facts.Code.Before, old)
		} else if now := facts.trace([]fingerprint.Record{*old})[0]; now.Fate == fate.Disturbed || now.Fate == fate.Untouched {
			d.Earlier.Location, d.EarlierCode = now.Record.Location, show(facts.Code.After, &now.Record)
		}
		doubts, earlier[p.Before] = append(doubts, d), true
	}
	return doubts, earlier
}

// absences returns the unreported findings to ask about.
func (c Comparison) absences(facts Facts, reported map[string]*code.Tree, inDoubt map[int]bool, cutter *excerpt.Cutter) (asked []Absence) {
	// The judge may split a match, which leaves its earlier finding unreported.
	positions := unpaired(c.earlier.open, slices.DeleteFunc(slices.Clone(c.matching.Pairs), func(p Pair) bool { return inDoubt[p.Before] }))
	positions = slices.DeleteFunc(positions, func(at int) bool { return c.earlier.records[at].Deterministic })
	absences, secretFiles := c.newAbsences(facts, nil), c.secretFiles()
	type fileChange struct {
		files            code.Change
		oldPath, newPath string
	}
	var changes []fileChange // of each question
	places := map[fileChange][]finding.Location{}
	for i, now := range facts.trace(c.traceable(positions)) {
		if len(asked) == maxAbsences {
			break
		}
		was := c.earlier.entry(positions[i])
		a := Absence{Finding: was.report(), id: was.ID, key: absenceKey(&was.Tracked, facts.Code.After)}
		change := fileChange{facts.Code, was.Record.Path, now.Record.Path}
		a.Finding.Location, was.Record.Location = now.Record.Location, now.Record.Location
		if was.Record.Secret || c.judgements.has(a.key) || !absences.missed(&was.Tracked, now.Fate) {
			continue
		}
		// A secret's place is known only in the latest of the earlier revisions.
		if then := reported[was.Head]; !secretFiles[change.oldPath] && hasCodeOf(then, &c.earlier.records[positions[i]]) {
			change.files.Before = then
		}
		if cutter.Differ(change.files, change.oldPath, change.newPath) {
			asked, changes, places[change] = append(asked, a), append(changes, change), append(places[change], a.Finding.Location)
		}
	}
	cut := map[fileChange]excerpt.Change{}
	for change, at := range places {
		cut[change] = cutter.Change(change.files, change.oldPath, change.newPath, at)
	}
	for i, change := range changes {
		asked[i].change, asked[i].Change = cut[change], cut[change].Text
	}
	return asked
}

func (c Comparison) doubt(before, after int, score float64) Doubt {
	return Doubt{
		Earlier: c.earlier.entry(before).report(), Current: c.current.findings[c.current.groups.Survivor(after)],
		Score: score, key: pairKey(&c.earlier.records[before], &c.current.survivors[after]),
	}
}

// report returns an earlier finding with as much of its text as is known.
func (e Entry) report() finding.Finding {
	e.Finding.Body = cmp.Or(e.Finding.Body, e.Excerpt)
	return e.Finding
}

// hasCodeOf reports whether a record's file in a tree is one that it can have been made
// from. A review of a work tree names a commit that lacks the flagged code.
func hasCodeOf(tree *code.Tree, r *fingerprint.Record) bool {
	place := opaque.Change(code.Change{After: tree}).Locate(r.Location, opaque.Open(&r.Evidence).Code())
	return place.State >= locate.Renamed && place.Path == r.Path
}

func (c Comparison) secretFiles() map[string]bool {
	paths := map[string]bool{}
	for i := range c.earlier.records {
		if r := &c.earlier.records[i]; r.Secret {
			paths[r.Path] = true
		}
	}
	return paths
}

// Judged returns the comparison with a judge's answers taken in. They are remembered in
// the result's history.
func (c Comparison) Judged(q Questions, answers Answers) Comparison {
	var said []judgement
	for i, d := range q.Doubts {
		switch same, ok := answers.Same[i]; {
		case same:
			said = append(said, judgement{d.key, sameFinding})
		case ok:
			said = append(said, judgement{d.key, otherFinding})
		}
	}
	c.fixedByJudge = map[string]bool{}
	for i, a := range q.Absences {
		switch quote, ok := answers.Fixed[i]; {
		case !ok:
		case quote == "":
			said = append(said, judgement{a.key, notFixed})
		case a.change.Has(quote):
			c.fixedByJudge[a.id] = true
		default:
			said = append(said, judgement{a.key, unproven})
		}
	}
	c.judgements = c.judgements.with(said)
	c.assign()
	return c
}

// judgedFixed returns, by ID, whether the judge holds an unreported finding to be fixed.
func (c Comparison) judgedFixed(positions []int, now *code.Tree) map[string]bool {
	fixed := maps.Clone(c.fixedByJudge)
	for i := 0; i < len(positions) && len(c.judgements.latest) > 0; i++ {
		if was := c.earlier.withoutText(positions[i]); !was.Record.Deterministic && c.judgements.byKey[absenceKey(&was.Tracked, now)] == notFixed {
			if fixed == nil {
				fixed = map[string]bool{}
			}
			fixed[was.ID] = false
		}
	}
	return fixed
}
