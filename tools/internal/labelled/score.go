package labelled

import (
	"math/rand/v2"
	"slices"

	"github.com/samefind/samefind/code"
	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/fingerprint"
	"github.com/samefind/samefind/internal/fnv"
	"github.com/samefind/samefind/internal/locate"
	"github.com/samefind/samefind/internal/match"
	"github.com/samefind/samefind/internal/opaque"
)

// A Trial is a pair of runs, ready to be matched.
type Trial struct {
	Case          *Case
	Before, After *Side
	Code          locate.Change
}

// A Side is a run with its reports of one problem merged.
type Side struct {
	*Run
	// Groups holds the positions of each problem's findings, and Records its survivor.
	Groups  [][]int
	Records []fingerprint.Record
}

// Trials returns the case's pairs that have something to score.
func (c *Case) Trials(v View) (trials []Trial, err error) {
	earlier := map[int]*Side{}
	for _, pair := range c.Pairs {
		i, j := pair[0], pair[1]
		if len(c.Runs[i].Findings) == 0 || !slices.ContainsFunc(c.later[j].Findings, func(f Finding) bool { return f.Issue != "" }) {
			continue
		}
		if earlier[i] == nil {
			if earlier[i] = c.observe(c.Runs[i], nil, v); v == Stored {
				if err := earlier[i].store(); err != nil {
					return nil, err
				}
			}
		}
		trials = append(trials, Trial{c, earlier[i], c.observe(c.later[j], c.Runs[i], v), opaque.Change(v.change(c.Runs[i], c.later[j]))})
	}
	return trials, nil
}

func (c *Case) observe(r, before *Run, v View) *Side {
	rng := rand.New(rand.NewPCG(uint64(fnv.Sum(c.ID)), uint64(slices.Index(c.Runs, r)+len(c.Runs)*slices.Index(c.Runs, before))))
	run := finding.Run{Deterministic: c.Deterministic, Findings: v.show(r, before, rng)}
	observed := evolution.Observe(finding.Review{Runs: []finding.Run{run.Clean("")}}, fingerprint.Recorder{}, code.Change{After: v.change(r, r).After})
	s, identities := &Side{Run: r, Groups: observed.Groups()}, observed.Identify()
	for _, group := range s.Groups {
		s.Records = append(s.Records, identities[group[0]].Record)
	}
	return s
}

// store leaves of each record only what its encoding holds.
func (s *Side) store() error {
	for i := range s.Records {
		text, err := s.Records[i].MarshalText()
		if err != nil {
			return err
		}
		if err := s.Records[i].UnmarshalText(text); err != nil {
			return err
		}
	}
	return nil
}

func (s *Side) findingsOf(group int) (findings []Finding) {
	for _, i := range slices.Sorted(slices.Values(s.Groups[group])) {
		findings = append(findings, s.Findings[i])
	}
	return findings
}

// Input returns what the matcher is given.
func (t Trial) Input() match.Input {
	return match.Input{Before: t.Before.Records, After: t.After.Records, Code: t.Code}
}

// Seen reports whether the earlier run has the issue of a later record.
func (t Trial) Seen(after int) bool {
	return t.Before.has(t.After.Findings[t.After.Groups[after][0]].Issue)
}

// Same says whether two records of the trial are of one issue, if the labels tell.
func (t Trial) Same(before, after int) (same, known bool) {
	old, now := t.Before.Findings[t.Before.Groups[before][0]], t.After.Findings[t.After.Groups[after][0]]
	if now.Issue == "" || slices.Contains(t.Before.Unsure, now.Issue) {
		return false, false
	}
	// An unlabelled finding may be a second wording of an issue that its run has.
	return old.Issue == now.Issue, old.Issue != "" || !t.Before.has(now.Issue)
}

func (r *Run) has(issue string) bool {
	return slices.ContainsFunc(r.Findings, func(f Finding) bool { return f.Issue == issue })
}

// Score counts what the matched pairs get right and wrong.
func (t Trial) Score(pairs []*match.Pair) (tally Tally) {
	partners := make([][]Finding, len(t.After.Groups))
	for _, p := range pairs {
		partners[p.After] = t.Before.findingsOf(p.Before)
	}
	for g := range t.After.Groups {
		tally.count(t, t.After.findingsOf(g), partners[g])
	}
	return tally
}
