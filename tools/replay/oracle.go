package main

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"

	"github.com/samefind/samefind/diff"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/policy"
)

// A ruling is a finding as "samefind check" prints it.
type ruling struct {
	Path   string       `json:"path"`
	Line   int          `json:"line"`
	Column int          `json:"column"`
	Rule   string       `json:"rule_id"`
	Title  string       `json:"title"`
	Body   string       `json:"body"`
	State  policy.State `json:"state"`
}

func (r ruling) message() string { return cmp.Or(r.Title, r.Body) }

func (r ruling) String() string {
	return fmt.Sprintf("%s:%d:%d %s %s", r.Path, r.Line, r.Column, r.Rule, r.message())
}

// A tally holds the figures of a replay.
type tally struct {
	commits, blamedCommits int
	old, blamed            int
	added, hidden          int
	edited, returned       int
}

func (t tally) String() string {
	return fmt.Sprintf("%d of %d commits blamed, for %d of %d old findings; %d of %d new findings hidden; %d of %d on edited or moved lines returned",
		t.blamedCommits, t.commits, t.blamed, t.old, t.hidden, t.added, t.returned, t.edited)
}

// add scores the rulings on one commit, and returns the mistakes. It goes by the diff
// alone, and shares nothing with the matcher.
//
// A finding is old if the commit did not touch its line, and the commit before had it
// there. It is new if it is not old, and no finding that went away can have become it.
// The rest are on edited or moved lines, where either ruling may be right.
func (t *tally) add(before, after []ruling, d *diff.Diff) (mistakes []string) {
	earlier := map[spot][]ruling{}
	for _, r := range before {
		at := r.followed(d)
		earlier[at] = append(earlier[at], r)
	}
	var others []ruling
	for _, r := range after {
		at := r.spot()
		if len(earlier[at]) == 0 {
			others = append(others, r)
			continue
		}
		was := earlier[at][0]
		earlier[at] = earlier[at][1:]
		if t.old++; r.State == policy.Active && !grew(was.message(), r.message()) {
			t.blamed++
			mistakes = append(mistakes, "blamed "+r.String())
		}
	}
	if t.commits++; len(mistakes) > 0 {
		t.blamedCommits++
	}

	gone := map[lead]bool{}
	for _, rulings := range earlier {
		for _, r := range rulings {
			for _, l := range r.leads(d, finding.OldSide) {
				gone[l] = true
			}
		}
	}
	for _, r := range others {
		if slices.ContainsFunc(r.leads(d, finding.NewSide), func(l lead) bool { return gone[l] }) {
			if t.edited++; r.State == policy.Active {
				t.returned++
			}
		} else if t.added++; r.State == policy.Baselined {
			t.hidden++
			mistakes = append(mistakes, "hidden "+r.String())
		}
	}
	return mistakes
}

// A spot is a finding's place and what it says, numbers apart.
type spot struct {
	path          string
	line, column  int
	rule, message string
}

var number, layout = regexp.MustCompile(`\d+`), regexp.MustCompile(`\W+`)

func (r ruling) spot() spot {
	return spot{r.Path, r.Line, r.Column, r.Rule, number.ReplaceAllString(r.message(), "")}
}

// followed returns an earlier finding's spot after the diff. Its line is -1 if it was touched.
func (r ruling) followed(d *diff.Diff) spot {
	at := r.spot()
	if file := d.File(r.Path, finding.OldSide); file != nil {
		line, kept := file.NewLine(r.Line)
		if at.path, at.line = file.NewPath, line; !kept {
			at.line = -1
		}
	}
	return at
}

// A lead is what a finding that went away shares with one that it may have become: its
// rule, and a hunk, the words of its line, or the file at whose very top it stands.
type lead struct {
	rule, words, file string
	hunk              *diff.Hunk
}

func (r ruling) leads(d *diff.Diff, side finding.Side) (leads []lead) {
	if r.Line == 1 && r.Column == 1 {
		leads = append(leads, lead{rule: r.Rule, file: r.Path})
	}
	if line, hunk := d.File(r.Path, side).Line(r.Line, side); hunk != nil && line.Kind != diff.Context {
		leads = append(leads, lead{rule: r.Rule, hunk: hunk}, lead{rule: r.Rule, words: layout.ReplaceAllString(line.Text, "")})
	}
	return leads
}

// grew reports whether a number rose between two messages that differ in nothing else. A
// commit is rightly blamed for a metric that it made worse.
func grew(before, after string) bool {
	return !slices.EqualFunc(number.FindAllString(before, -1), number.FindAllString(after, -1), func(a, b string) bool {
		was, _ := strconv.Atoi(a)
		now, _ := strconv.Atoi(b)
		return now <= was
	})
}
