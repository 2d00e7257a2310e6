package main

import (
	"slices"

	"github.com/samefind/samefind/code"
	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/fingerprint"
)

// A view is what the matcher may see.
type view string

const (
	stored view = "stored"
	bare   view = "bare"
	judged view = "judged"
)

// observe records and dedupes the run. Of the given paths, those it lacks are absent.
func (r *labelledRun) observe(deterministic bool, paths []string) {
	files := map[string]code.Content{}
	for _, path := range paths {
		files[path] = code.Content{Presence: code.Absent}
		if text, ok := r.Texts[path]; ok {
			files[path] = code.Content{Presence: code.Present, Data: []byte(text)}
		}
	}
	r.tree = code.NewTree(files, nil)

	run := finding.Run{Deterministic: deterministic}
	for _, f := range r.Findings {
		run.Findings = append(run.Findings, f.Finding)
	}
	run = run.Clean("")
	records := fingerprint.Recorder{}.Records(run, code.Change{After: r.tree})
	r.groups, r.survivors = evolution.Dedupe([]finding.Run{run}, records), nil
	for _, group := range r.groups {
		r.survivors = append(r.survivors, records[group[0]])
	}
}

// issues returns the labels of a group's findings.
func (r *labelledRun) issues(group int) []string {
	var issues []string
	for _, i := range r.groups[group] {
		issues = append(issues, r.Findings[i].Issue)
	}
	return issues
}

func (c *labelledCase) score(v view) (tally, error) {
	var t tally
	for _, pair := range c.Pairs {
		before, after := c.Runs[pair[0]], c.later[pair[1]]
		if len(before.Findings) == 0 || !slices.ContainsFunc(after.Findings, func(f labelledFinding) bool { return f.Issue != "" }) {
			continue
		}
		m, err := v.match(before, after)
		if err != nil {
			return tally{}, err
		}
		partner := map[int]int{}
		for _, p := range m.Pairs {
			partner[p.After] = p.Before
		}
		for _, p := range m.Unsure {
			if issue := after.issues(p.After)[0]; v == judged && issue != "" && slices.Contains(before.issues(p.Before), issue) {
				partner[p.After] = p.Before
			}
		}
		t.findings, t.unsure = t.findings+len(after.Findings), t.unsure+len(m.Unsure)
		for g := range after.groups {
			var partners []labelledFinding
			if p, ok := partner[g]; ok {
				for _, i := range before.groups[p] {
					partners = append(partners, before.Findings[i])
				}
			}
			t.judge(c.ID, before, after, slices.Sorted(slices.Values(after.groups[g])), partners)
		}
	}
	return t, nil
}

func (v view) match(before, after *labelledRun) (evolution.Matching, error) {
	if v != stored && v != bare {
		return evolution.Match(before.survivors, after.survivors, code.Change{Before: before.tree, After: after.tree}), nil
	}
	records := make([]fingerprint.Record, len(before.survivors))
	for i, record := range before.survivors {
		text, err := record.MarshalText()
		if err == nil {
			err = records[i].UnmarshalText(text)
		}
		if err != nil {
			return evolution.Matching{}, err
		}
	}
	if v == bare {
		return evolution.Match(records, after.survivors, code.Change{}), nil
	}
	return evolution.Match(records, after.survivors, code.Change{After: after.tree}), nil
}
