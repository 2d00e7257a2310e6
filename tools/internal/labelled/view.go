package labelled

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/samefind/samefind/code"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/wording"
)

// A View is what the matcher may see of a case. All but the first take something
// away, as users' reviewers and stores do.
type View string

// The views.
const (
	Whole    View = "whole"    // the findings as they are, and both revisions
	Stored   View = "stored"   // the earlier findings as stored records, with their commit gone
	Codeless View = "codeless" // no code at all
	Terse    View = "terse"    // only each finding's title, or its first few words
	Drifting View = "drifting" // labels at random, and half of the later lines up to three off
	Wordless View = "wordless" // only the labels of the earlier findings, as of a linter's
)

// vagueLabels are such as a model makes up when it is given no list.
var vagueLabels = []string{"", "bug", "security", "correctness", "logic", "reliability", "error-handling", "validation", "performance"}

// show returns the findings of a run as the view has them. Before is the run that it
// is compared with, or nil if it is the earlier one.
func (v View) show(r, before *Run, rng *rand.Rand) (findings []finding.Finding) {
	for _, labelled := range r.Findings {
		f := labelled.Finding
		switch {
		case v == Terse:
			f.Title, f.Body = shorten(f), ""
		case v == Drifting:
			f.RuleID, f.Category = vagueLabels[rng.IntN(len(vagueLabels))], ""
		case v == Wordless && before == nil:
			f.Title, f.Body = "", ""
		}
		if v == Drifting && before != nil && f.Line > 0 && rng.IntN(2) == 0 {
			f.Line, f.EndLine = max(1, f.Line+rng.IntN(7)-3), 0
		}
		findings = append(findings, f)
	}
	return findings
}

// shorten returns a finding's title or, failing that, the start of its first sentence.
func shorten(f finding.Finding) string {
	const maxWords, maxBytes = 12, 400
	words := strings.Fields(cmp.Or(f.Title, wording.Excerpt(f.Body, maxBytes)))
	if end := slices.IndexFunc(words, func(word string) bool { return strings.HasSuffix(word, ".") }); end >= 0 {
		words = words[:end+1]
	}
	return strings.Join(words[:min(len(words), maxWords)], " ")
}

// change returns the code that the view lets the matcher see.
func (v View) change(before, after *Run) code.Change {
	switch v {
	case Stored:
		return code.Change{After: after.tree}
	case Codeless:
		return code.Change{}
	}
	return code.Change{Before: before.tree, After: after.tree}
}
