package locate

import (
	"fmt"
	"iter"
	"strings"

	"github.com/samefind/samefind/internal/lex"
)

// A Dictionary gives the words and signs that hashes stand for.
type Dictionary struct{ words map[token]string }

// NewDictionary returns a dictionary of all signs, and some words.
func NewDictionary(words iter.Seq[string]) Dictionary {
	d := Dictionary{map[token]string{}}
	for word := range words {
		d.words[newToken(name, word)] = word
	}
	for c := '!'; c <= '~'; c++ {
		d.words[newToken(name, string(c))] = string(c)
	}
	return d
}

// Spell returns code that has the tokens of a sketch's first flagged line, and says
// whether that is all that was flagged. It makes up the words that it lacks. Since a
// sketch keeps no commas, a name after a string is taken to be joined to it.
func (d Dictionary) Spell(s Sketch) (code string, whole bool) {
	var b strings.Builder
	var closers string
	inString, afterWord := false, false
	for _, t := range s.flagged() {
		word, ok := d.words[t&hashBits]
		if !ok {
			word = fmt.Sprintf("w%x", uint32(t))
			if t.kind() == literal {
				word = "0" + word
			}
		}
		isWord := lex.IsWord(word[0])
		if inString && t.kind() != literal {
			b.WriteString(`"`)
			if inString, afterWord = false, false; isWord {
				b.WriteString("+")
			}
		}
		if inString {
			b.WriteString(" ")
		} else if afterWord && isWord {
			b.WriteString(",")
		}
		b.WriteString(word)
		switch afterWord = isWord; word {
		case `"`:
			inString = true
		case "(":
			closers = ")" + closers
		case "[":
			closers = "]" + closers
		}
	}
	if inString {
		closers = `"` + closers
	}
	return b.String() + closers, int(s.span.length) == len(s.flagged())
}
