package subject

import (
	"slices"
	"strings"

	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/locate"
)

// Recover returns as much of a report's subject as its record's sketch shows, for when
// no subject was stored and the commit is gone. A sketch holds hashes of one line, which
// the words of the code as it is now mostly spell out. If more lines were
// flagged and the first does not fit the report's words, the subject is unknown.
func Recover(r Report, sketch locate.Sketch, at finding.Location, code *Code) Subject {
	f := code.file(at.Path)
	if f == nil || f.lines.quoted.has(at.Line) || !sketch.HasCode() || sketch.IsComment() && !r.Secret {
		return Subject{}
	}
	line, whole := code.dictionary().Spell(sketch)
	statements := newFile(at.Path, locate.Outline{Text: []byte(line)}).statements(0, 2)
	if len(statements) != 1 {
		return Subject{}
	}
	c := newClaim(r, f)
	n := c.weigh(statements)[0]
	if !whole && !n.hazardous || strings.HasSuffix(strings.TrimRight(line, ")"), "(") {
		return Subject{}
	}
	t := newTarget(n.statement, c, n.fit).at(n.statement)
	t.symbol, t.line = 0, 0
	// The spelling is rough, so only what it cannot have made up is to be lost: a sink or
	// else a splice, or a call that the report names.
	hasSink := slices.ContainsFunc(t.construct, func(c trait) bool { return c.kind() == sink })
	t.construct = slices.DeleteFunc(t.construct, func(c trait) bool { return c.kind() < sink && !r.Secret || c.kind() == splice && hasSink })
	for own, word := range n.file.traitsOf(n.tokens) {
		if !t.isHazard() && own.kind() == call && c.weight(word) >= mentioned {
			t.construct = append(t.construct, own)
		}
	}
	if len(t.construct) == 0 {
		return Subject{}
	}
	// Elsewhere in the symbol, a statement that does things which it did not is another.
	isNew := func(w trait) bool { return w.isOperation() && !slices.Contains(t.words, w) }
	for _, s := range f.around(at.Line, nearReach) {
		if (s.last() < at.Line || s.first() > at.Line) && slices.ContainsFunc(wordsOf(s), isNew) {
			t.others = append(t.others, s.id)
		}
	}
	return Subject{&description{targets: []target{t}, file: unknownDigest}}
}

// unknownDigest is that of no file, since digests are odd.
const unknownDigest = 2

// words yields the words of the code and of the hazards.
func (c *Code) words(yield func(string) bool) {
	for _, h := range hazards() {
		for _, word := range h.words {
			if !yield(word) {
				return
			}
		}
	}
	for _, path := range c.tree.Paths() {
		if f := c.file(path); f != nil && !f.eachWord(yield) {
			return
		}
	}
}

func (f *file) eachWord(yield func(string) bool) bool {
	for ts := range f.allTokens {
		for _, t := range ts {
			for word := range words(t.text) {
				if !yield(word) {
					return false
				}
			}
		}
	}
	return true
}
