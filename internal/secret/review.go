package secret

import (
	"slices"
	"sync"

	"github.com/samefind/samefind/diff"
	"github.com/samefind/samefind/finding"
)

// Review returns a review of a diff with all its text masked.
func Review(review finding.Review, d *diff.Diff) finding.Review {
	var mu sync.Mutex
	files := map[finding.Location]*File{}
	findings, s := Findings(review.Runs, func(path string, side finding.Side) *File {
		mu.Lock()
		defer mu.Unlock()
		key := finding.Location{Path: path, Side: side}
		if files[key] == nil {
			files[key] = NewPatch(path, d.File(path, side), side)
		}
		return files[key]
	})
	review.Runs, review.MissingValidations = slices.Clone(review.Runs), Each(review.MissingValidations, s.Text)
	for i := range review.Runs {
		run := &review.Runs[i]
		run.Findings, findings = slices.Clip(findings[:len(run.Findings)]), findings[len(run.Findings):]
		run.Incomplete, run.Dispositions = s.Text(run.Incomplete), Each(run.Dispositions, s.Disposition)
	}
	return review
}

// Each returns a copy of a list with each item masked.
func Each[T any](items []T, mask func(T) T) []T {
	items = slices.Clone(items)
	for i := range items {
		items[i] = mask(items[i])
	}
	return items
}

// Disposition masks a disposition's explanation and quotes.
func (s *Set) Disposition(d finding.Disposition) finding.Disposition {
	d.Evidence = slices.Clone(d.Evidence)
	var quoted index // The explanation may name a value that only the quotes show to be one.
	for i := range d.Evidence {
		q := &d.Evidence[i]
		for _, l := range NewFile(q.Path, []byte(q.Text)).secrets {
			if !quoted.addShaped(l.text) && mayBeSecret(l.text) {
				quoted.add(l.text, false)
			}
		}
		q.Text = Code(q.Path, q.Text)
		q.Text = replace(q.Text, s.find(q.Text))
	}
	d.Explanation = s.Text(quoted.mask(d.Explanation))
	return d
}
