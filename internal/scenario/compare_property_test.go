package scenario_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/samefind/samefind"
	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/provider/providertest"
)

// A randomCase is two runs on a simulated project, with all the ties that make
// order matter: findings repeated, reworded, and missing their line or path.
type randomCase struct {
	*simProject
	t             *testing.T
	tracker       samefind.Tracker
	before, after finding.Run
}

func forRandomCases(t *testing.T, check func(c randomCase)) {
	for seed := range uint64(60) {
		c := randomCase{simProject: newSimProject(seed), t: t}
		source := providertest.Source{}
		if c.chance(75) {
			c.tracker.Source = source
		}
		deterministic := c.chance(30)
		run := func(head string) finding.Run {
			files, findings, _ := c.review()
			_, again, _ := c.review()
			findings = slices.Concat(findings, again[:len(again)/2], findings[:len(findings)/4])
			for i := range findings {
				switch f := &findings[i]; c.IntN(10) {
				case 0:
					f.Line = 0
				case 1:
					f.Location = finding.Location{}
				}
			}
			source[head] = files
			return finding.Run{Head: head, Deterministic: deterministic, Findings: findings}
		}
		c.before = run("before")
		c.push()
		c.after = run("after")
		if check(c); t.Failed() {
			t.Fatalf("seed %d", seed)
		}
	}
}

func (c randomCase) compare(before, after finding.Run) []evolution.Entry {
	result, err := c.tracker.Compare(c.t.Context(), before, after, samefind.Scope{})
	require.NoError(c.t, err)
	return result.Entries
}

func (c randomCase) shuffled(run finding.Run) finding.Run {
	run.Findings = slices.Clone(run.Findings)
	c.Shuffle(len(run.Findings), func(i, j int) { run.Findings[i], run.Findings[j] = run.Findings[j], run.Findings[i] })
	return run
}

func TestInputOrderChangesNothing(t *testing.T) {
	forRandomCases(t, func(c randomCase) {
		want, got := c.compare(c.before, c.after), c.compare(c.shuffled(c.before), c.shuffled(c.after))
		for _, entries := range [][]evolution.Entry{want, got} {
			for i := range entries {
				clear(entries[i].Previous)
				clear(entries[i].Current)
			}
		}
		assert.Equal(t, want, got)
	})
}

func TestEveryInputStandsInOneEntry(t *testing.T) {
	forRandomCases(t, func(c randomCase) {
		identities, err := c.tracker.Identify(t.Context(), c.before, samefind.Scope{})
		require.NoError(t, err)
		previous, current := make([]int, len(c.before.Findings)), make([]int, len(c.after.Findings))
		ids := map[string]bool{}
		for _, e := range c.compare(c.before, c.after) {
			for _, at := range e.Previous {
				previous[at]++
				assert.Equal(t, identities[at].ID, e.ID)
			}
			for _, at := range e.Current {
				current[at]++
			}
			assert.False(t, ids[e.ID], "an ID stands in two entries")
			ids[e.ID] = true
			assert.Equal(t, len(e.Current) == 0, e.Outcome != "")
		}
		assert.Equal(t, slices.Repeat([]int{1}, len(previous)), previous)
		assert.Equal(t, slices.Repeat([]int{1}, len(current)), current)
	})
}

func TestDedupeOfSurvivorsMergesNothing(t *testing.T) {
	forRandomCases(t, func(c randomCase) {
		survivors := c.after
		survivors.Findings = nil
		for _, e := range c.compare(finding.Run{}, c.after) {
			survivors.Findings = append(survivors.Findings, e.Finding)
		}
		assert.Len(t, c.compare(finding.Run{}, survivors), len(survivors.Findings))
	})
}

func TestRunComparedWithItselfHasNothingNew(t *testing.T) {
	forRandomCases(t, func(c randomCase) {
		for _, e := range c.compare(c.after, c.shuffled(c.after)) {
			assert.Equal(t, evolution.Persisting, e.Status)
			assert.Zero(t, e.Changes)
		}
	})
}

func TestCompareLeavesItsInputs(t *testing.T) {
	forRandomCases(t, func(c randomCase) {
		for i := range c.after.Findings {
			c.after.Findings[i].Path = "./" + c.after.Findings[i].Path
		}
		before, after := slices.Clone(c.before.Findings), slices.Clone(c.after.Findings)
		c.compare(c.before, c.after)
		assert.Equal(t, before, c.before.Findings)
		assert.Equal(t, after, c.after.Findings)
	})
}
