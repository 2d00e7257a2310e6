package match

// The log-odds that merging two reports needs. A reviewer that says two things in
// one run usually means two.
const (
	mergeAcrossRuns = 0
	mergeInRun      = 4
	mergeUnplaced   = 1
)

// sameTitle is how alike two titles are when they say one thing.
const sameTitle = 0.8

// standApart reports whether two reports are two problems, with no need to weigh them. Both
// are a linter's, or one run has them on two lines that are far apart or of which it names other code.
func (m merger) standApart(i, j int32) bool {
	a, b := m.subjects[i], m.subjects[j]
	if a.Deterministic && b.Deterministic {
		return true
	}
	if f, g := &m.reports[i], &m.reports[j]; f.run == g.run && a.line > 0 && b.line > 0 && a.line != b.line {
		return distance(a.line, b.line) >= nearLines || a.Symbol != b.Symbol || f.names.Differ(g.names)
	}
	return false
}

// repeats reports whether two reports are of one problem.
func (m merger) repeats(i, j int32) (odds float64, ok bool) {
	if m.standApart(i, j) {
		return 0, false
	}
	a, b, oneRun := m.subjects[i], m.subjects[j], m.reports[i].run == m.reports[j].run
	var w modelWeighing
	w.weigh(a, b)
	s := &w.strength
	lines := distance(a.line, b.line)
	switch odds = fitted.odds(s); {
	case !oneRun:
		return odds, odds >= mergeAcrossRuns && (lines < nearLines || s[lineUnknown] > 0 || a.Symbol != "" && a.Symbol == b.Symbol)
	case a.line == 0 || b.line == 0:
		// With no line to tell two instances apart, only a title names one problem.
		titled := m.reports[i].Title != "" && m.reports[j].Title != "" && s[sharedOpening] >= sameTitle
		return odds, odds >= mergeUnplaced && titled
	case lines == 0:
		return odds, odds >= mergeInRun && (a.Column == b.Column || min(a.Column, b.Column) == 0)
	}
	copies := w.sameText || a.Code().Compare(b.Code()).Line >= copyShare || s[distinctNames] > 0
	return odds, odds >= mergeInRun && !copies
}
