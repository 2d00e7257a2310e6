package wording

import (
	"slices"
	"strings"

	"github.com/samefind/samefind/internal/fnv"
)

const (
	maxWords    = 100
	maxPassages = 31
)

// A Reader turns text into words. It is not safe for concurrent use.
type Reader struct {
	fields fieldReader

	sentences []string
	words     []word
	hashes    []uint16 // of the passages so far
	// passage is the number and roles of the one being read, and start its first word.
	passage word
	start   int
}

// NewReader returns a reader that knows the given aliases besides the built-in ones.
func NewReader(aliases Aliases) *Reader { return &Reader{fields: fieldReader{aliases: aliases}} }

// Read sets the words of w to those of a finding's title, body and rule label.
func (r *Reader) Read(w *Wording, title, body, label string) {
	r.words, r.hashes, r.passage, r.start = r.words[:0], r.hashes[:0], 0, 0
	r.addField(r.fields.read(label, asLabel), 0)
	r.sentences = appendPassages(r.sentences[:0], title, body)
	for _, sentence := range r.sentences {
		if len(r.hashes) == maxPassages || len(r.words) == maxWords {
			break
		}
		r.passage, r.start = word(len(r.hashes)+1), len(r.words)
		if len(r.hashes) == 0 {
			r.passage |= isLeading
		}
		if r.addSentence(sentence); len(r.words) > r.start {
			r.endPassage()
		}
	}
	slices.Sort(r.words)
	w.say(phrasing{slices.Clone(r.words), append([]uint16(nil), r.hashes...)})
}

// endPassage notes the hash of a passage, or drops it if it repeats another, as a body
// that opens with the title does.
func (r *Reader) endPassage() {
	h := fnv.Start
	for _, w := range r.words[r.start:] {
		h = h.Mix(uint32(w &^ (passageBits | isLeading)))
	}
	if hash := uint16(h.Sum()); slices.Contains(r.hashes, hash) {
		r.words = r.words[:r.start]
	} else {
		r.hashes = append(r.hashes, hash)
	}
}

// addSentence adds the names and words of a sentence, and notes which name it
// advises: "use X instead of Y", "prefer X over Y", "replace Y with X".
func (r *Reader) addSentence(sentence string) {
	advice := advice{commanding: true}
	setting := inProse
	for piece := range strings.SplitSeq(respell(sentence), "`") {
		for text := range strings.FieldsSeq(piece) {
			f := r.fields.read(text, setting)
			r.addField(f, advice.role)
			if f.named || setting == inCode {
				advice.role, advice.commanding = 0, endsClause(text)
			} else if direction := advice.follow(f); direction != 0 {
				r.add(direction)
			}
		}
		setting = inProse + inCode - setting // each backtick switches
	}
}

// addField adds the words of a field. Its names take the given role.
func (r *Reader) addField(f *field, role word) {
	for _, w := range f.words {
		if w&takesRole != 0 {
			w = w&^takesRole | role
		}
		r.add(w)
	}
}

func (r *Reader) add(w word) {
	w |= r.passage
	for i := r.start; i < len(r.words); i++ {
		if r.words[i]&^isRepeated == w {
			r.words[i] |= isRepeated
			return
		}
	}
	if len(r.words) < maxWords {
		r.words = append(r.words, w)
	}
}
