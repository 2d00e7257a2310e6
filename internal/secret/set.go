package secret

import (
	"cmp"
	"slices"
	"sort"

	"github.com/samefind/samefind/finding"
)

// A Set holds the secret values that some findings and their files reveal. One that
// is shaped like a value is masked wherever it stands. One that could be a word is
// masked near its own place, and elsewhere in quotes. A nil *Set is empty.
type Set struct {
	values index
	// words has the values that could be words.
	words map[string]*word
}

type word struct {
	// ordinary is true if it is also a name in its file, or too short to tell from one.
	ordinary bool
	lines    map[string][]int // by path, ascending; 0 if the line is unknown
}

func (s *Set) add(path string, file *File, values []literal) {
	for _, l := range values {
		if s.values.shaped[l.text] || s.values.addShaped(l.text) {
			continue
		}
		s.values.add(l.text, false)
		w := s.word(l.text)
		w.ordinary = w.ordinary || len(l.text) < minWordBytes || !mayBeSecret(l.text) || file.isName(l.text)
		w.lines[path] = append(w.lines[path], l.line)
	}
}

func (s *Set) word(value string) *word {
	if s.words == nil {
		s.words = map[string]*word{}
	}
	if s.words[value] == nil {
		s.words[value] = &word{lines: map[string][]int{}}
	}
	return s.words[value]
}

func (s *Set) sort() {
	for _, w := range s.words {
		for _, lines := range w.lines {
			slices.Sort(lines)
		}
	}
}

// isWithin reports whether the word stands within some lines of a location.
func (w *word) isWithin(reach int, at finding.Location) bool {
	first, last := lines(at)
	known := w.lines[at.Path]
	i := sort.SearchInts(known, first-reach)
	return i < len(known) && known[i] <= last+reach || reach > 0 && len(known) > 0 && known[0] == 0
}

// Text masks a text that belongs to no one finding, such as a reviewer's remark.
func (s *Set) Text(text string) string {
	return replace(text, append(scanProse(text), s.find(text)...))
}

// Symbol masks the set's values in the name of a symbol of a file.
func (s *Set) Symbol(path, name string) string {
	if s == nil {
		return name
	}
	return replace(name, s.values.find(name, func(at span) bool {
		w := s.words[at.in(name)]
		return !w.ordinary && len(w.lines[path]) > 0
	}))
}

// Shaped returns the set without the values that could be words.
func (s *Set) Shaped() *Set {
	if s == nil {
		return nil
	}
	kept := &Set{}
	for value, shaped := range s.values.shaped {
		if shaped {
			kept.values.add(value, true)
		}
	}
	return kept
}

// Union returns the values of two sets.
func Union(a, b *Set) *Set {
	if a == nil || b == nil {
		return cmp.Or(a, b)
	}
	union := &Set{}
	for _, s := range [...]*Set{a, b} {
		for value, shaped := range s.values.shaped {
			union.values.add(value, shaped)
		}
		for value, w := range s.words {
			joined := union.word(value)
			joined.ordinary = joined.ordinary || w.ordinary
			for path, lines := range w.lines {
				joined.lines[path] = append(joined.lines[path], lines...)
			}
		}
	}
	union.sort()
	return union
}

func (s *Set) find(text string) []span {
	if s == nil {
		return nil
	}
	return s.values.find(text, func(at span) bool { return !s.words[at.in(text)].ordinary || isQuoted(text, at) })
}
