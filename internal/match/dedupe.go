package match

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/fingerprint"
	"github.com/samefind/samefind/internal/parallel"
	"github.com/samefind/samefind/internal/wording"
)

// The log-odds that merging two reports needs. A reviewer that says two things in
// one run usually means two.
const (
	mergeAcrossRuns = 0
	mergeInRun      = 4
	mergeUnplaced   = 1
)

// sameTitle is how alike two titles are when they say one thing.
const sameTitle = 0.8

// Dedupe is evolution.Dedupe, given a record for each finding.
func Dedupe(runs []finding.Run, records []fingerprint.Record) Groups {
	var g grouping
	if slices.ContainsFunc(records, func(r fingerprint.Record) bool { return !r.Deterministic }) {
		g.mergeAlike(runs, records)
	}
	g.mergeRepeats(runs, records)
	return g.groups(len(records))
}

// mergeAlike merges the reports of which one or both are a model's.
func (g *grouping) mergeAlike(runs []finding.Run, records []fingerprint.Record) {
	mergers, lexicon := newMergers(runs, records), wording.NewLexicon(fitted.Rarity)
	merges := make([][]repetition, len(mergers))
	parallel.Each(len(mergers), func(i int) { merges[i] = mergers[i].merges(lexicon) })
	for i, m := range mergers {
		for _, merge := range merges[i] {
			g.join(int(m.subjects[merge.better].position), int(m.subjects[merge.repeat].position))
		}
	}
}

// A merger finds, for each report in one file, the better one that it repeats.
type merger struct {
	subjects []*subject // sorted by place
	reports  []report   // by position in the input
}

type report struct {
	*finding.Finding
	producer string
	run      int
}

// newMergers returns a merger for each file that has several reports.
func newMergers(runs []finding.Run, records []fingerprint.Record) []merger {
	m := merger{reports: make([]report, 0, len(records))}
	for r, run := range runs {
		for i := range run.Findings {
			m.reports = append(m.reports, report{&run.Findings[i], run.Producer, r})
		}
	}
	m.subjects = sortedByFile(contenders(subjectsOf(records)), func(a, b *subject) int {
		if order := CompareLocations(&a.Location, &b.Location); order != 0 {
			return order
		}
		f, g := m.reports[a.position], m.reports[b.position]
		return cmp.Or(strings.Compare(f.Title, g.Title), strings.Compare(f.Body, g.Body), strings.Compare(f.Suggestion, g.Suggestion),
			strings.Compare(f.producer, g.producer), slices.Compare(f.ContextIDs, g.ContextIDs), bytes.Compare(f.Extra, g.Extra), compareSubjects(a, b))
	})
	var mergers []merger
	for rest := m.subjects; len(rest) > 0; {
		n := 1
		for n < len(rest) && rest[n].path == rest[0].path {
			n++
		}
		if n > 1 {
			mergers = append(mergers, merger{rest[:n], m.reports})
		}
		rest = rest[n:]
	}
	return mergers
}

func (m merger) report(i int32) report { return m.reports[m.subjects[i].position] }

// rank orders subjects by their claim to survive, the strongest first.
func (m merger) rank(i, j int32) int {
	f, g := m.report(i), m.report(j)
	return cmp.Or(cmp.Compare(g.Severity, f.Severity), cmp.Compare(len(g.Body), len(f.Body)), cmp.Compare(i, j))
}

// A repetition is a report, and a better one that it repeats.
type repetition struct {
	better, repeat int32
	odds           float32
}

// repetitions returns, for each report, those that it repeats, the likeliest first.
func (m merger) repetitions(lexicon *wording.Lexicon) [][]repetition {
	// Counts in this review only pick candidates. In the weighing they would shift as reports merge,
	// and a second dedupe would then merge more.
	var census wording.Census
	giveProfiles(m.subjects, lexicon, &census, len(m.subjects))
	for i := 0; i < len(m.subjects) && len(m.subjects) > fewSubjects; i++ {
		census.Add(&m.subjects[i].Text)
	}
	index, found := newCandidates(m.subjects, &census), make([][]repetition, len(m.subjects))
	parallel.Within(len(m.subjects), func(n int) {
		var buffer [usualCandidates]int32
		j := int32(n)
		for _, i := range index.appendFor(buffer[:0], m.subjects[j]) {
			if m.standApart(i, j) || m.rank(i, j) >= 0 {
				continue
			}
			if odds, ok := m.repeats(i, j); ok {
				found[j] = append(found[j], repetition{i, j, float32(odds)})
			}
		}
		slices.SortStableFunc(found[j], func(a, b repetition) int { return cmp.Compare(b.odds, a.odds) })
	})
	return found
}

// merges returns the reports that join a survivor, each paired with it.
func (m merger) merges(lexicon *wording.Lexicon) (merges []repetition) {
	found := m.repetitions(lexicon)
	var order []int32
	for j := range found {
		if found[j] != nil {
			order = append(order, int32(j))
		}
	}
	slices.SortFunc(order, m.rank)

	// A report must also repeat its group's first from the same run. Linters count as one run.
	type groupRun struct {
		survivor int32
		run      int
	}
	runIn := func(survivor, i int32) groupRun {
		if m.subjects[i].Deterministic {
			return groupRun{survivor, -1}
		}
		return groupRun{survivor, m.report(i).run}
	}
	firstFrom, survivorOf := map[groupRun]int32{}, map[int32]int32{}
	for _, j := range order {
		for _, r := range found[j] {
			survivor, merged := survivorOf[r.better]
			if !merged {
				survivor = r.better
			}
			if _, ok := m.repeats(survivor, j); !ok {
				continue
			}
			if first, found := firstFrom[runIn(survivor, j)]; found {
				if _, ok := m.repeats(first, j); !ok {
					continue
				}
			} else {
				firstFrom[runIn(survivor, j)] = j
			}
			survivorOf[j], merges = survivor, append(merges, repetition{better: survivor, repeat: j})
			break
		}
	}
	return merges
}

// standApart reports whether two reports are two problems whatever they say: both are a
// linter's, or one run has them on lines that are far apart.
func (m merger) standApart(i, j int32) bool {
	a, b := m.subjects[i], m.subjects[j]
	far := a.line > 0 && b.line > 0 && max(a.line, b.line)-min(a.LastLine(), b.LastLine()) >= nearLines
	return a.Deterministic && b.Deterministic || far && m.report(i).run == m.report(j).run
}

// repeats reports whether two reports are of one problem.
func (m merger) repeats(i, j int32) (odds float64, ok bool) {
	if m.standApart(i, j) {
		return 0, false
	}
	a, b, oneRun := m.subjects[i], m.subjects[j], m.report(i).run == m.report(j).run
	var w modelWeighing
	w.weigh(a, b)
	s := &w.strength
	lines := distance(a.line, b.line)
	switch odds = fitted.odds(s); {
	case !oneRun:
		return odds, odds >= mergeAcrossRuns && (lines < nearLines || s[lineUnknown] > 0 || a.Symbol != "" && a.Symbol == b.Symbol)
	case a.line == 0 || b.line == 0:
		// With no line to tell two instances apart, only a title names one problem.
		titled := m.report(i).Title != "" && m.report(j).Title != "" && s[sharedOpening] >= sameTitle
		return odds, odds >= mergeUnplaced && titled
	case lines == 0:
		return odds, odds >= mergeInRun && (a.Column == b.Column || min(a.Column, b.Column) == 0)
	}
	copies := w.sameText || a.Code().Compare(b.Code()).Line >= copyShare || s[distinctNames] > 0 || a.Symbol != b.Symbol
	return odds, odds >= mergeInRun && lines < nearLines && !copies
}
