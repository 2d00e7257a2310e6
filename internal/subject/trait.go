package subject

import (
	"cmp"
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/samefind/samefind/internal/fnv"
)

// A trait is one thing that a statement has, such as a call of loads or the
// operator "<=". It is a hash of 20 bits above a kind of 4.
type trait uint32

const (
	variable trait = iota
	text           // a word of a string, a comment or a data file
	call
	member   // a field that is selected from something other than the receiver
	module   // an imported or capitalised name from which something is selected
	value    // a constant
	setting  // a named argument with a literal value, such as verify=False
	operator // with whether brackets change its precedence
	selected // a variable from which something is selected
	indexed  // a variable that is indexed
	control  // a keyword
	spelled  // see [phrase]
	sink     // see [hazard]
	splice   // see [hazard]

	// secret is in the construct of a finding about a secret. Any statement with text has it.
	secret = text

	kindBits = 4
	hashBits = 24
	hashMask = 1<<hashBits - 1
)

func newTrait(kind trait, text string) trait { return trait(fnv.Sum(text)<<kindBits)&hashMask | kind }

func (t trait) kind() trait { return t & (1<<kindBits - 1) }

// as returns the trait of another kind that has the same text.
func (t trait) as(kind trait) trait { return t - t.kind() + kind }

// isWord reports whether the trait helps to recognise its statement.
func (t trait) isWord() bool { return t.kind() <= value }

// isOperation reports whether the trait is part of what its statement does, as
// opposed to what it calls things and how it is wrapped.
func (t trait) isOperation() bool { return call <= t.kind() && t.kind() <= operator }

// hashOf hashes, in order, the traits that pass a test.
func hashOf(traits []trait, test func(trait) bool) uint32 {
	h := fnv.Start
	for _, t := range traits {
		if test == nil || test(t) {
			h = h.Mix(uint32(t))
		}
	}
	return h.Sum() & hashMask
}

// words splits a string or comment. Words break only at spaces and quotes, so that a
// password is not hashed piece by piece.
func words(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		start := 0
		for at, c := range text {
			if separatesWords(c) {
				if start < at && !yield(text[start:at]) {
					return
				}
				start = at + utf8.RuneLen(c)
			}
		}
		if start < len(text) {
			yield(text[start:])
		}
	}
}

func separatesWords(c rune) bool {
	if c < utf8.RuneSelf {
		return c == ' ' || '\t' <= c && c <= '\r' || c == '\\' || isQuote(c)
	}
	return unicode.IsSpace(c)
}

// joinWords returns the words of a string, with one space between them.
func joinWords(text string) string {
	return strings.Join(strings.FieldsFunc(text, separatesWords), " ")
}

// traitsOf yields the traits of a statement, each with the word by which a
// reviewer would name it.
func (f *file) traitsOf(ts tokens) iter.Seq2[trait, string] {
	return func(yield func(trait, string) bool) { f.eachTrait(ts, yield) } // small enough to need no allocation
}

func (f *file) eachTrait(ts tokens, yield func(trait, string) bool) {
	// In a file of settings, a word that changes is a value and no name.
	isData := !f.isProgram && !slices.ContainsFunc(ts, func(t token) bool { return t.is("$", "(") })
	more := true
	add := func(kind trait, text, label string) { more = more && yield(newTrait(kind, text), label) }
	for i := range ts {
		switch t := &ts[i]; t.class {
		case quoted, remark:
			for word := range words(t.text) {
				add(text, word, word)
			}
			if ts.at(i+1).is(",", ")", "}") {
				if key := keyOf(ts, i); key != "" {
					add(setting, key+"="+joinWords(t.text), key)
				}
			}
		case constant:
			if key := keyOf(ts, i); key != "" {
				add(setting, key+"="+strings.ToLower(t.text), key)
			} else {
				add(value, strings.ToLower(t.text), t.text)
			}
		case name:
			add(f.kindOfName(ts, i, isData), t.text, t.text)
			if next := ts.at(i + 1); !isData && next.is(".", "->", "!", "!!") {
				add(selected, t.text, t.text)
			} else if !isData && next.is("[") {
				add(indexed, t.text, t.text)
			}
		default:
			switch {
			case t.class == keyword && t.is("if", "while", "unless", "elif"):
				add(operator, polarity(ts[i+1:]), t.text)
			case precedence(*t) > 0, t.is("=") && ts[0].is("if", "while") && ts.at(1).is("("):
				add(operator, cmp.Or(increments[t.text], t.text)+grouping(ts, i), t.text)
			case t.class == keyword:
				add(control, t.text, t.text)
			}
		}
	}
}

// kindOfName returns the kind of trait that the name at token i is.
func (f *file) kindOfName(ts tokens, i int, isData bool) trait {
	switch word, isCall := ts[i].text, ts.isCall(i); {
	case isCall && isFormatter(word):
		return operator
	case isCall:
		return call
	case isData:
		return text
	case ts.at(i-1).selects() && !ts.at(i-2).is("self", "this"):
		return member
	case ts.at(i+1).selects() && (f.imports[word] || unicode.IsUpper(rune(word[0]))):
		return module
	}
	return variable
}

// increments are other ways to write a sum or a difference.
var increments = map[string]string{"++": "+", "+=": "+", "--": "-", "-=": "-"}

// keyOf returns the name of the argument or field whose value starts at token i, or "".
func keyOf(ts tokens, i int) string {
	if key := ts.at(i - 2); ts.at(i-1).is(":", "=>") || ts.at(i-1).is("=") && ts.at(i-3).is("(", ",") {
		return joinWords(key.text)
	}
	return ""
}

// polarity says whether a condition starts with a negation.
func polarity(condition tokens) string {
	if first := condition.at(0); first.is("!", "not") || first.is("(") && condition.at(1).is("!", "not") {
		return "if not"
	}
	return "if"
}

// precedence says how tightly an operator binds, in the order that most languages
// share. It is 0 for any other token.
func precedence(t token) int {
	if t.class != sign && t.class != keyword {
		return 0
	}
	switch t.text {
	case "?", "??", "+=", "-=", "*=", "/=", "|=", "&=", "++", "--", "$":
		return 1
	case "||", "or":
		return 2
	case "&&", "and":
		return 3
	case "|", "^", "&":
		return 4
	case "==", "===", "!=", "!==", "<", "<=", ">", ">=", "is", "in", "not":
		return 5
	case "+", "-", "<<":
		return 6
	case "*", "/", "%":
		return 7
	case "!", "~":
		return 8
	}
	return 0
}

// grouping returns "()" if brackets make the operator at i bind before one beside
// them, as in (a + b) * c. A formatter adds and drops only other brackets.
func grouping(ts tokens, i int) string {
	start, end := ts.edge(i, -1, nil), ts.edge(i, 1, nil)
	before, own := ts.at(start-1), precedence(ts[i])
	if ts.at(start).is("(") && before.class != name && (precedence(before) > own || before.is("-", "/", "not") && precedence(before) == own || precedence(ts.at(end+1)) > own) {
		return "()"
	}
	return ""
}
