package evolution

import (
	"cmp"
	"slices"
	"strings"

	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/fingerprint"
	"github.com/samefind/samefind/internal/parallel"
)

// The log-odds that merging two reports needs. A reviewer that says two things in
// one run usually means two.
const (
	mergeAcrossRuns = 1
	mergeInRun      = 7
	mergeUnplaced   = 3
)

// sameTitle is how alike two titles are when they say one thing.
const sameTitle = 0.8

// Dedupe groups the reports of one problem. Positions count through the runs'
// findings in order, and records must hold the record of each. Every position is
// in one group, whose first is its survivor: the most severe report, then the one
// with the longest body.
//
// A report joins a group only if it matches the survivor itself, so a chain of
// resemblances never merges two problems. A linter's findings are never merged
// with one another, and neither are one run's reports of like code on two lines.
func Dedupe(runs []finding.Run, records []fingerprint.Record) [][]int {
	groups, single := make([][]int, len(records)), make([]int, len(records))
	for i := range groups {
		single[i], groups[i] = i, single[i:i+1:i+1]
	}
	if !slices.ContainsFunc(records, func(r fingerprint.Record) bool { return !r.Deterministic }) {
		return groups
	}
	elections := newElections(runs, records)
	parallel.Each(len(elections), func(i int) {
		e := elections[i]
		for _, merge := range e.merges() {
			survivor, repeat := e.subjects[merge.old].position, e.subjects[merge.new].position
			groups[survivor], groups[repeat] = append(groups[survivor], int(repeat)), nil
		}
	})
	return slices.DeleteFunc(groups, func(group []int) bool { return group == nil })
}

// An election finds, for each report in one file, the better one that it repeats.
type election struct {
	subjects []subject // sorted by place
	ballots  []ballot  // by position in the input
}

type ballot struct {
	*finding.Finding
	producer string
	run      int
}

// newElections returns an election for each file that has several reports.
func newElections(runs []finding.Run, records []fingerprint.Record) []election {
	e := election{ballots: make([]ballot, 0, len(records))}
	for r, run := range runs {
		for i := range run.Findings {
			e.ballots = append(e.ballots, ballot{&run.Findings[i], run.Producer, r})
		}
	}
	e.subjects = subjectsOf(records[:min(len(records), len(e.ballots))])
	slices.SortFunc(e.subjects, func(a, b subject) int {
		f, g := e.ballots[a.position], e.ballots[b.position]
		if order := compareLocations(&a.Location, &b.Location); order != 0 {
			return order
		}
		return cmp.Or(strings.Compare(f.Title, g.Title), strings.Compare(f.Body, g.Body), strings.Compare(f.Suggestion, g.Suggestion),
			strings.Compare(f.producer, g.producer), slices.Compare(f.ContextIDs, g.ContextIDs), compareSubjects(a, b))
	})
	var elections []election
	for rest := e.subjects; len(rest) > 0; {
		n := 1
		for n < len(rest) && rest[n].path == rest[0].path {
			n++
		}
		if n > 1 {
			elections = append(elections, election{rest[:n], e.ballots})
		}
		rest = rest[n:]
	}
	return elections
}

func (e election) ballot(i int32) ballot { return e.ballots[e.subjects[i].position] }

// rank orders subjects by their claim to survive, the strongest first.
func (e election) rank(i, j int32) int {
	f, g := e.ballot(i), e.ballot(j)
	return cmp.Or(cmp.Compare(g.Severity, f.Severity), cmp.Compare(len(g.Body), len(f.Body)), cmp.Compare(i, j))
}

// merges returns the reports that join a survivor, each as a bid on it.
func (e election) merges() []bid {
	// Rarity only picks candidates. In the weighing it would shift as reports merge,
	// and a second dedupe would then merge more.
	var lexicon *fingerprint.Lexicon
	if len(e.subjects) > fewSubjects {
		lexicon = lexiconOf(e.subjects)
	}
	index := newCandidates(e.subjects, lexicon)
	parallel.Each(len(e.subjects), func(i int) {
		e.subjects[i].profile = new(fingerprint.Lexicon).Profile("", &e.subjects[i].Text)
	})
	bids, order := make([][]bid, len(e.subjects)), make([]int32, len(e.subjects))
	parallel.Each(len(e.subjects), func(n int) {
		j := int32(n)
		for _, i := range index.of(&e.subjects[j]) {
			if e.rank(i, j) >= 0 {
				continue
			}
			if odds, ok := e.repeats(i, j); ok {
				bids[j] = append(bids[j], bid{i, j, float32(odds)})
			}
		}
		slices.SortStableFunc(bids[j], func(a, b bid) int { return cmp.Compare(b.odds, a.odds) })
		order[j] = j
	})
	slices.SortFunc(order, e.rank)

	// A group's voices are its first report from each run. Linters share one voice.
	type voice struct {
		survivor int32
		run      int
	}
	voiceIn := func(survivor, i int32) voice {
		if e.subjects[i].Deterministic {
			return voice{survivor, -1}
		}
		return voice{survivor, e.ballot(i).run}
	}
	var merges []bid
	voices, survivorOf := map[voice]int32{}, make([]int32, len(e.subjects))
	for _, j := range order {
		survivorOf[j] = j
		for _, b := range bids[j] {
			survivor := survivorOf[b.old]
			if _, ok := e.repeats(survivor, j); !ok {
				continue
			}
			if first, spoke := voices[voiceIn(survivor, j)]; spoke {
				if _, ok := e.repeats(first, j); !ok {
					continue
				}
			} else {
				voices[voiceIn(survivor, j)] = j
			}
			survivorOf[j], merges = survivor, append(merges, bid{survivor, j, b.odds})
			break
		}
	}
	return merges
}

// repeats reports whether two reports are of one problem.
func (e election) repeats(i, j int32) (odds float64, ok bool) {
	a, b := &e.subjects[i], &e.subjects[j]
	oneRun := e.ballot(i).run == e.ballot(j).run
	if a.Deterministic && b.Deterministic || oneRun && a.line > 0 && b.line > 0 && max(a.line, b.line)-min(a.LastLine(), b.LastLine()) >= nearLines {
		return 0, false
	}
	w := weigh(a, b)
	switch odds = w.odds(); {
	case !oneRun:
		return odds, odds >= mergeAcrossRuns && (w.of(farLine) == 0 || w.of(sameSymbol) > 0 && a.Symbol != "")
	case a.line == 0 || b.line == 0:
		// With no line to tell two instances apart, only a title names one problem.
		titled := e.ballot(i).Title != "" && e.ballot(j).Title != "" && w.of(alikeOpening) >= sameTitle
		return odds, odds >= mergeUnplaced && titled
	case a.line == b.line:
		return odds, odds >= mergeInRun && (a.Column == b.Column || min(a.Column, b.Column) == 0)
	}
	copies := w.of(sameText) > 0 || w.of(alikeCode) >= copyShare || w.of(otherNames) > 0 || w.of(otherSymbol) > 0
	return odds, odds >= mergeInRun && w.of(nearLine) > 0 && !copies
}
