package thread

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strconv"

	"github.com/samefind/samefind/diff"
)

// A Range is the part of a pull request that still needs a review.
type Range struct {
	Extent Extent `json:"extent"`
	// From and To are the commits to compare. They are equal if Extent is Nothing.
	From string `json:"from"`
	To   string `json:"to"`
	// Reason says why, as a phrase.
	Reason string `json:"reason"`
}

// Extent says how much of a pull request a [Range] holds.
type Extent string

// The extents.
const (
	Full        Extent = "full"        // the whole pull request
	Incremental Extent = "incremental" // the commits after the last complete review
	Nothing     Extent = "nothing"
)

// Since returns what has not been reviewed, given the pull request's commits and
// its diff, which may be nil. It goes by parents and content, never by dates, and
// in doubt asks for a full review.
func (s State) Since(pr PullRequest, commits []Commit, d *diff.Diff) Range {
	full := func(reason string) Range { return Range{Full, pr.Base, pr.Head, reason} }
	if s.Reviewed == "" || s.summary == nil {
		return full("no marker of a complete review")
	}
	was, now := s.summary.fields.Get("patch"), patchSum(d)
	comparable := was != "" && now != ""
	switch {
	case s.unfinished():
		return full("the last review was not published to the end")
	case s.Reviewed == pr.Head && comparable && was != now:
		return full("the base has changed")
	case s.Reviewed == pr.Head:
		return Range{Nothing, pr.Head, pr.Head, "this head has been reviewed"}
	case comparable && was == now:
		return Range{Nothing, pr.Head, pr.Head, "the patch is unchanged"}
	}

	parents := map[string][]string{}
	for _, c := range commits {
		parents[c.ID] = c.Parents
	}
	for id := pr.Head; id != s.Reviewed; {
		next := parents[id]
		delete(parents, id) // so that even a cycle ends
		switch {
		case id == pr.Base:
			return full("force-push")
		case len(next) == 0:
			return full("shallow history")
		case len(next) > 1:
			return full("merge commit")
		}
		id = next[0]
	}
	return Range{Incremental, s.Reviewed, pr.Head, "new commits"}
}

// unfinished reports whether the threads lag behind the summary, which is written
// first.
func (s State) unfinished() bool {
	if planned, _ := strconv.Atoi(s.summary.fields.Get("threads")); len(s.threads) < planned {
		return true
	}
	resolved := map[string]bool{}
	for _, t := range s.History.Findings {
		resolved[t.ID] = !t.Open()
	}
	return slices.ContainsFunc(s.threads, func(t ourThread) bool {
		gone := !slices.ContainsFunc(t.ids(), func(id string) bool { return !resolved[id] })
		return !t.decidedByPerson() && (t.Moving || gone && !t.Closed)
	})
}

// patchSum is a checksum of a diff without its line numbers, which a rebase
// shifts. It is empty if the diff does not show all that changed.
func patchSum(d *diff.Diff) string {
	if d == nil {
		return ""
	}
	sum := sha256.New()
	for _, file := range d.Files {
		if file.Binary || file.Omitted {
			return ""
		}
		fmt.Fprintf(sum, "file %q %q\n", file.OldPath, file.NewPath)
		for i := range file.Hunks {
			for _, line := range file.Hunks[i].Lines {
				fmt.Fprintf(sum, "%d %s\n", line.Kind, line.Text)
			}
		}
	}
	return fmt.Sprintf("%.16x", sum.Sum(nil))
}
