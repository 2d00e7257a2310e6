package evolution

import (
	"slices"

	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/coverage"
)

// A producer holds the runs that one model or linter has in a review. Only a producer
// that once reported a finding can miss it.
type producer struct {
	name          string
	deterministic bool
	incomplete    bool
	runs          []finding.Run
	coverage.Coverage
}

type producers []*producer

func producersOf(runs []finding.Run) producers {
	var all producers
	for _, run := range runs {
		i := slices.IndexFunc(all, func(p *producer) bool {
			return p.name == run.Producer && p.deterministic == run.Deterministic
		})
		if i < 0 {
			i, all = len(all), append(all, &producer{name: run.Producer, deterministic: run.Deterministic})
		}
		all[i].runs = append(all[i].runs, run)
		all[i].incomplete = all[i].incomplete || run.Incomplete != ""
	}
	for _, p := range all {
		p.Coverage = coverage.Of(p.runs)
	}
	return all
}

// reported reports whether the producer is one of a finding's reporters. Where
// either has no name, a model stands for a model and a linter for a linter.
func (p *producer) reported(t *Tracked) bool {
	if p.name == "" || len(t.Reporters) == 0 || slices.Contains(t.Reporters, "") {
		if p.deterministic == t.Record.Deterministic {
			return true
		}
	}
	return p.name != "" && slices.Contains(t.Reporters, p.name)
}

// of returns the producers that can miss a finding.
func (all producers) of(t *Tracked) producers {
	return slices.DeleteFunc(slices.Clone(all), func(p *producer) bool { return !p.reported(t) })
}

func (all producers) incomplete() bool {
	return slices.ContainsFunc(all, func(p *producer) bool { return p.incomplete })
}

func (all producers) cover(at finding.Location) bool {
	return slices.ContainsFunc(all, func(p *producer) bool { return p.Covers(at) })
}

// conclusive reports whether the producers' silence shows that a finding is
// gone: all of its reporters are there, and each reports all that it sees.
func (all producers) conclusive(t *Tracked) bool {
	return t.Record.Deterministic && len(all) >= len(t.Reporters) &&
		!slices.ContainsFunc(all, func(p *producer) bool { return !p.deterministic })
}
