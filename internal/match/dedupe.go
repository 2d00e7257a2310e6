package match

import (
	"cmp"
	"slices"
	"strings"

	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/fingerprint"
	"github.com/samefind/samefind/internal/parallel"
	"github.com/samefind/samefind/internal/wording"
)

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
	reports  []report   // of those
}

type report struct {
	*finding.Finding
	producer string
	run      int
	names    wording.Names
}

// newMergers returns a merger for each file that has several reports.
func newMergers(runs []finding.Run, records []fingerprint.Record) (mergers []merger) {
	reports := make([]report, 0, len(records))
	for r := range runs {
		for i := range runs[r].Findings {
			reports = append(reports, report{Finding: &runs[r].Findings[i], producer: runs[r].Producer, run: r})
		}
	}
	subjects := sortedByFile(contenders(subjectsOf(records)), func(a, b *subject) int {
		if order := CompareLocations(&a.Location, &b.Location); order != 0 {
			return order
		}
		f, g := reports[a.position], reports[b.position]
		return cmp.Or(strings.Compare(f.Title, g.Title), strings.Compare(f.Body, g.Body), strings.Compare(f.Suggestion, g.Suggestion),
			strings.Compare(f.producer, g.producer), slices.Compare(f.ContextIDs, g.ContextIDs), compareSubjects(a, b))
	})
	sorted := make([]report, len(subjects))
	parallel.Each(len(sorted), func(i int) {
		sorted[i] = reports[subjects[i].position]
		sorted[i].names = subjects[i].Text.Names()
	})
	for len(subjects) > 0 {
		n := 1
		for n < len(subjects) && subjects[n].path == subjects[0].path {
			n++
		}
		if n > 1 {
			mergers = append(mergers, merger{subjects[:n], sorted[:n]})
		}
		subjects, sorted = subjects[n:], sorted[n:]
	}
	return mergers
}

// rank orders subjects by their claim to survive, the strongest first.
func (m merger) rank(i, j int32) int {
	f, g := &m.reports[i], &m.reports[j]
	return cmp.Or(cmp.Compare(g.Severity, f.Severity), cmp.Compare(len(g.Body), len(f.Body)), cmp.Compare(i, j))
}

// A repetition is a report, and a better one that it repeats.
type repetition struct {
	better, repeat int32
	odds           float32
}

// suspects returns the pairs that are worth weighing, in order of the repeat.
func (m merger) suspects() []repetition {
	var census wording.Census
	if len(m.subjects) > fewSubjects {
		for _, s := range m.subjects {
			s.crowded = true
			census.Add(&s.Text)
		}
	}
	index := newCandidates(m.subjects, &census)
	return parallel.Collect(len(m.subjects), func(found []repetition, n int) []repetition {
		var buffer [usualCandidates]int32
		j := int32(n)
		for _, i := range index.appendFor(buffer[:0], m.subjects[j]) {
			if !m.standApart(i, j) && m.rank(i, j) < 0 {
				found = append(found, repetition{better: i, repeat: j})
			}
		}
		return found
	})
}

// repetitions returns the reports that repeat a better one: the best of them first, and
// each with the one that it likeliest repeats first.
func (m merger) repetitions(lexicon *wording.Lexicon) []repetition {
	suspects := m.suspects()
	var involved []*subject
	var seen positions
	for _, r := range suspects {
		for _, i := range [...]int32{r.better, r.repeat} {
			if seen.take(int(i)) {
				involved = append(involved, m.subjects[i])
			}
		}
	}
	// No census damps the words. Its counts would shift as reports merge, and a second
	// dedupe would then merge more.
	inquire(involved)
	parallel.Within(len(involved), func(i int) { involved[i].profile = lexicon.Profile(&involved[i].Text, &wording.Census{}) })

	found := parallel.Collect(len(suspects), func(found []repetition, k int) []repetition {
		if odds, ok := m.repeats(suspects[k].better, suspects[k].repeat); ok {
			found = append(found, repetition{suspects[k].better, suspects[k].repeat, float32(odds)})
		}
		return found
	})
	slices.SortFunc(found, func(a, b repetition) int {
		return cmp.Or(m.rank(a.repeat, b.repeat), cmp.Compare(b.odds, a.odds), cmp.Compare(a.better, b.better))
	})
	return found
}

// merges returns the reports that join a survivor, each paired with it.
func (m merger) merges(lexicon *wording.Lexicon) (merges []repetition) {
	// A report must also repeat its group's first from the same run. Linters count as one run.
	type groupRun struct {
		survivor int32
		run      int
	}
	runIn := func(survivor, i int32) groupRun {
		if m.subjects[i].Deterministic {
			return groupRun{survivor, -1}
		}
		return groupRun{survivor, m.reports[i].run}
	}
	firstFrom, survivorOf := map[groupRun]int32{}, map[int32]int32{}
	for _, r := range m.repetitions(lexicon) {
		if _, merged := survivorOf[r.repeat]; merged {
			continue
		}
		if survivor, merged := survivorOf[r.better]; merged {
			r.better = survivor
		}
		if _, ok := m.repeats(r.better, r.repeat); !ok {
			continue
		}
		if first, found := firstFrom[runIn(r.better, r.repeat)]; !found {
			firstFrom[runIn(r.better, r.repeat)] = r.repeat
		} else if _, ok := m.repeats(first, r.repeat); !ok {
			continue
		}
		survivorOf[r.repeat], merges = r.better, append(merges, r)
	}
	return merges
}
