package report

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/gating"
	"github.com/samefind/samefind/internal/summary"
	"github.com/samefind/samefind/policy"
	"github.com/samefind/samefind/taxonomy"
)

// An alert is a ruling as a CI system tracks it.
type alert struct {
	*policy.Ruling
	fingerprint string
}

// alertsOf gives each ruling its stable fingerprint. CI systems fold equal
// fingerprints into one alert, so repeats in one symbol are numbered from the
// top, ":2" on, and resolved ones last.
func alertsOf(result policy.Result) []alert {
	alerts := make([]alert, len(result.Rulings))
	order := make([]*alert, len(alerts))
	for i := range alerts {
		alerts[i] = alert{&result.Rulings[i], result.Rulings[i].Record.Stable()}
		order[i] = &alerts[i]
	}
	slices.SortStableFunc(order, func(a, b *alert) int { return cmp.Compare(a.Finding.Line, b.Finding.Line) })
	seen := make(map[string]int, len(alerts))
	for _, open := range []bool{true, false} {
		for _, a := range order {
			if a.Open() != open {
				continue
			}
			if seen[a.fingerprint]++; seen[a.fingerprint] > 1 {
				a.fingerprint += ":" + strconv.Itoa(seen[a.fingerprint])
			}
		}
	}
	return alerts
}

// hidden reports whether the alert is resolved, baselined or ignored.
func (a alert) hidden() bool { return !summary.Stands(a.State) }

func (a alert) rule() string { return cmp.Or(a.Record.Rule, taxonomy.Other) }

func (a alert) severity() finding.Severity {
	return min(gating.Severity(a.Finding.Severity), finding.Blocker)
}

// anchor returns the alert's place for systems that need a path and a line.
func (a alert) anchor() finding.Location {
	l := a.Finding.Location
	if l.Path == "" || l.Line == 0 || l.Side == finding.OldSide {
		return finding.Location{Path: cmp.Or(l.Path, "."), Line: 1}
	}
	return l
}

// grades holds each severity's name in SARIF, as a CVSS score, and in GitLab.
var grades = [...]struct{ level, score, gitlab string }{
	finding.Info:    {"note", "1.0", "info"},
	finding.Low:     {"note", "3.0", "minor"},
	finding.Medium:  {"warning", "5.5", "major"},
	finding.High:    {"error", "8.0", "critical"},
	finding.Blocker: {"error", "9.5", "blocker"},
}
