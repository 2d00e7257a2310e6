package evolution

import (
	"slices"

	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/match"
	"github.com/samefind/samefind/internal/wording"
)

// maxCandidates is how many of a finding's nearest candidates an explanation shows.
const maxCandidates = 3

// A Candidate is a finding of the other review that the matcher weighed against an entry.
type Candidate struct {
	// ID is that of its own entry, which is the same if they match.
	ID       string           `json:"id"`
	Location finding.Location `json:"location"`
	Title    string           `json:"title"`
	Score    float64          `json:"score"`
	// Weights say what each clue added to the log-odds of a match, the greatest first.
	// They are empty for findings that agree in text, rule and code, and need no weighing.
	Weights []Weight `json:"weights,omitempty"`
}

// A Weight is what one clue added to the log-odds of a match. Those of a pair sum to
// the log-odds of its score, so a match needs a sum of 0 or more.
type Weight struct {
	Clue string  `json:"clue"`
	Adds float64 `json:"adds"`
}

// Explain gives each entry of the comparison's result its nearest Candidates.
func (c Comparison) Explain(result Result) Result {
	result.Entries = slices.Clone(result.Entries)
	byID, byPosition := map[string]*Entry{}, map[int]*Entry{}
	for i := range result.Entries {
		e := &result.Entries[i]
		byID[e.ID] = e
		for _, at := range e.Current {
			byPosition[at] = e
		}
	}
	for _, p := range c.weigh(match.ToExplain) {
		add := func(to *Entry, id string, f finding.Finding) {
			if len(to.Candidates) == maxCandidates {
				return
			}
			candidate := Candidate{ID: id, Location: f.Location, Title: wording.Headline(f), Score: p.Score}
			if p.Detail != nil {
				for _, part := range p.Detail.Parts {
					candidate.Weights = append(candidate.Weights, Weight(part))
				}
			}
			to.Candidates = append(to.Candidates, candidate)
		}
		was, now := c.earlier.entry(p.Before), byPosition[c.current.groups.Survivor(p.After)]
		add(now, was.ID, was.Finding)
		if missing := byID[was.ID]; missing != nil && !missing.Status.Reported() {
			add(missing, now.ID, now.Finding)
		}
	}
	return result
}
