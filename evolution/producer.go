package evolution

import (
	"slices"

	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/coverage"
	"github.com/samefind/samefind/internal/fate"
)

// A producer holds the runs that one model or linter has in one category of a review.
// Only a producer that once reported a finding can miss it.
type producer struct {
	name          string
	category      string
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
			return p.name == run.Producer && p.category == run.Category && p.deterministic == run.Deterministic
		})
		if i < 0 {
			i, all = len(all), append(all, &producer{name: run.Producer, category: run.Category, deterministic: run.Deterministic})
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

// of returns the producers that can miss a finding. One with no category may have been
// stored before categories were, so once its own lines have changed, any category will do.
func (all producers) of(t *Tracked, became fate.Fate) producers {
	anyCategory := len(t.Categories) == 0 && became == fate.Edited
	return slices.DeleteFunc(slices.Clone(all), func(p *producer) bool {
		return !p.reported(t) || !anyCategory && !coverage.InCategory(p.category, t.Categories)
	})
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
	return t.Record.Deterministic && len(all) >= max(len(t.Reporters), len(t.Categories)) &&
		!slices.ContainsFunc(all, func(p *producer) bool { return !p.deterministic })
}
