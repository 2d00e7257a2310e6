package wording

import (
	"slices"
	"strings"
	"unicode"

	"github.com/samefind/samefind/internal/fnv"
	"github.com/samefind/samefind/internal/lex"
)

const (
	maxWords      = 100
	maxPassages   = 31
	maxRemembered = 1 << 14 // stems
)

// spellings joins the terms that reviewers write as one word or as two.
var spellings = strings.NewReplacer("ard-cod", "ardcod", "ard cod", "ardcod", "lain text", "laintext", "lain-text", "laintext",
	"cross-site scripting", "XSS", "Cross-site scripting", "XSS", "Cross-Site Scripting", "XSS")

// A Reader turns text into words. It is not safe for concurrent use.
type Reader struct {
	aliases Aliases
	tokens  map[string]string // remembered, since stemming is slow

	words   []word
	passage word
}

// NewReader returns a reader that knows the given aliases besides the built-in ones.
func NewReader(aliases Aliases) *Reader {
	return &Reader{aliases: aliases, tokens: map[string]string{}}
}

// Read sets the words of w to those of a finding's title, body and rule label.
func (r *Reader) Read(w *Wording, title, body, label string) {
	var hashes []uint16
	r.words, r.passage = r.words[:0], 0
	r.addParts(label, 0)
	for _, sentence := range passages(title, body) {
		if len(hashes) == maxPassages {
			break
		}
		start := len(r.words)
		r.passage = word(len(hashes) + 1)
		if len(hashes) == 0 {
			r.passage |= isLeading
		}
		if r.addSentence(sentence); len(r.words) > start {
			h := fnv.Start
			for _, w := range r.words[start:] {
				h = h.Mix(uint32(w &^ (passageBits | isLeading)))
			}
			if hash := uint16(h.Sum()); slices.Contains(hashes, hash) {
				r.words = r.words[:start] // a body often opens with the title
			} else {
				hashes = append(hashes, hash)
			}
		}
	}
	w.words, w.passages = slices.Clone(r.words), hashes
	slices.Sort(w.words)
}

// addSentence adds the names and words of a sentence, and notes which name it
// advises: "use X instead of Y", "prefer X over Y", "replace Y with X".
func (r *Reader) addSentence(sentence string) {
	var role word
	replacing, commanding, previous := false, true, ""
	sentence = spellings.Replace(sentence)
	for i, piece := range strings.Split(sentence, "`") {
		inCode := i%2 == 1
		for field := range strings.FieldsSeq(piece) {
			if r.addField(field, inCode, role) || inCode {
				role, commanding = 0, endsClause(field)
				continue
			}
			field = strings.ToLower(field)
			r.addDirection(previous, trim(field, ",.;:!*"))
			previous = field
			switch field {
			case "use", "prefer": // as a command, not as in "these calls use"
				if role = 0; commanding {
					role = isAdvised
				}
			case "replace":
				role, replacing = isRejected, true
			case "instead", "than", "over", "not", "avoid", "don't", "never":
				role = isRejected
			case "with":
				if role = 0; replacing {
					role = isAdvised
				}
			case "of", "the", "a", "an":
			default:
				role = 0
			}
			commanding = endsClause(field) || field == "should" || field == "must" || field == "please" || field == "instead"
		}
	}
}

// addDirection notes a word that has an opposite, as one end of their axis.
func (r *Reader) addDirection(previous, field string) {
	d := builtIn().directions[field]
	if previous == "should" || previous == "must" || field == "shouldn't" {
		d = direction{axis: "should", negative: field == "not" || field == "shouldn't"}
	}
	switch {
	case d.axis == "":
	case d.negative:
		r.add("±"+d.axis, isDirection|isRejected)
	default:
		r.add("±"+d.axis, isDirection|isAdvised)
	}
}

// trim is [strings.Trim] for a set of signs, and quick for a plain word.
func trim(field, signs string) string {
	if field == "" || lex.IsWord(field[0]) && lex.IsWord(field[len(field)-1]) {
		return field
	}
	return strings.Trim(field, signs)
}

func endsClause(field string) bool { return strings.ContainsAny(field[len(field)-1:], ",;:-*]") }

// addField adds what stands between two spaces, and reports whether it named code.
func (r *Reader) addField(field string, inCode bool, role word) (named bool) {
	if operator := trim(field, ",.;:()\"'"); isOperator(operator, inCode) {
		r.add(operator, isName|role)
		return true
	}
	if id := trim(field, ",.;:()[]"); strings.HasPrefix(id, "CVE-") || strings.HasPrefix(id, "GHSA-") {
		r.add(id, isName)
		return true
	}
	for at := 0; at < len(field); {
		start := at + strings.IndexFunc(field[at:], isNameRune)
		if start < at {
			break
		}
		if at = start + strings.IndexFunc(field[start:], func(c rune) bool { return !isNameRune(c) }); at < start {
			at = len(field)
		}
		piece := field[start:at]
		if (inCode || looksLikeCode(field[:start], piece, field[at:])) && strings.ContainsFunc(piece, unicode.IsLetter) {
			r.add("`"+fold(piece), isName|role)
			r.addParts(piece, isPart)
			named = true
		} else {
			r.addParts(piece, 0)
		}
	}
	return named
}

// addParts adds the tokens of text, splitting it where its case changes too.
func (r *Reader) addParts(text string, role word) {
	for part := range parts(text) {
		r.addToken(part, role)
	}
}

func (r *Reader) addToken(text string, role word) {
	token, known := r.tokens[text]
	if !known {
		token = r.aliases.token(fold(text))
		if len(text) > 1 && strings.Trim(text, "0123456789") == "" {
			token = text // a limit or a status code tells problems apart
		}
		if len(r.tokens) == maxRemembered {
			clear(r.tokens)
		}
		r.tokens[text] = token
	}
	if token != "" {
		r.add(token, role)
	}
}

func (r *Reader) add(token string, role word) {
	w := word(fnv.Sum(token))<<hashShift | role | r.passage
	if i := slices.IndexFunc(r.words, func(x word) bool { return x&^isRepeated == w }); i >= 0 {
		r.words[i] |= isRepeated
	} else if len(r.words) < maxWords {
		r.words = append(r.words, w)
	}
}

func isNameRune(c rune) bool { return c == '_' || !isSeparator(c) }

// isIdeograph is true in scripts that put no spaces between words.
func isIdeograph(c rune) bool {
	return c >= 0x3000 && unicode.In(c, unicode.Han, unicode.Hiragana, unicode.Katakana)
}

func isOperator(text string, inCode bool) bool {
	if text == "" || trim(text, "!%&*+-/<=>?^|~") != "" {
		return false
	}
	return inCode || len(text) > 1 && strings.ContainsAny(text, "=&|?") && text != "=>"
}

// looksLikeCode reports whether a word outside backticks is an identifier, by its
// spelling or by what touches it.
func looksLikeCode(before, piece, after string) bool {
	if len(piece) < 2 {
		return false
	}
	previous := ' '
	for _, c := range piece {
		if c == '_' || unicode.IsUpper(c) && unicode.IsLower(previous) {
			return true
		}
		previous = c
	}
	quoted := len(before) > 0 && strings.IndexByte(`'"`, before[len(before)-1]) >= 0 && strings.ContainsAny(after, `'"`)
	selected := len(before) > 1 && strings.HasSuffix(before, ".") || len(after) > 1 && after[0] == '.' && isNameRune(rune(after[1]))
	return quoted || selected || strings.HasPrefix(after, "(") || strings.HasPrefix(before, "/")
}
