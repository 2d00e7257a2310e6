package wording

import (
	"strings"
	"unicode"

	"github.com/samefind/samefind/internal/lex"
)

// A field is what stands between two spaces, as words.
type field struct {
	words []word
	named bool // it names code

	// For one that names none:
	lower, bare string // in lower case, and that without punctuation
	direction   word   // 0 if it has no opposite
}

// takesRole marks, among a field's words, a name that its sentence may advise or reject.
const takesRole word = 1

// A setting is where a field stands.
type setting uint8

const (
	inProse setting = iota
	inCode
	asLabel
	settingCount
)

// A fieldReader remembers what it has read, since most words recur and stemming is slow.
type fieldReader struct {
	aliases Aliases
	known   [settingCount]map[string]*field
	tokens  map[string]string
}

// remember adds to a map, which it keeps small.
func remember[V any](known *map[string]V, text string, value V) {
	const most = 1 << 13
	if *known == nil {
		*known = map[string]V{}
	} else if len(*known) == most {
		clear(*known)
	}
	(*known)[text] = value
}

func (r *fieldReader) read(text string, in setting) *field {
	if f := r.known[in][text]; f != nil {
		return f
	}
	f := new(field)
	if in == asLabel {
		r.addParts(f, text, 0)
	} else if f.named = r.addWords(f, text, in == inCode); !f.named {
		f.lower = strings.ToLower(text)
		f.bare = trim(f.lower, ",.;:!*")
		f.direction = builtIn().directions[f.bare]
	}
	remember(&r.known[in], text, f)
	return f
}

// addWords adds the words of a field's text, and reports whether it named code.
func (r *fieldReader) addWords(f *field, text string, isCode bool) (named bool) {
	if operator := trim(text, ",.;:()\"'"); isOperator(operator, isCode) {
		f.words = append(f.words, newWord(operator, isName|takesRole))
		return true
	}
	if id := trim(text, ",.;:()[]"); strings.HasPrefix(id, "CVE-") || strings.HasPrefix(id, "GHSA-") {
		f.words = append(f.words, newWord(id, isName))
		return true
	}
	for at := 0; at < len(text); {
		start := at + strings.IndexFunc(text[at:], isNameRune)
		if start < at {
			break
		}
		if at = start + strings.IndexFunc(text[start:], func(c rune) bool { return !isNameRune(c) }); at < start {
			at = len(text)
		}
		piece := text[start:at]
		if (isCode || looksLikeCode(text[:start], piece, text[at:])) && strings.ContainsFunc(piece, unicode.IsLetter) {
			f.words = append(f.words, newWord("`"+fold(piece), isName|takesRole))
			r.addParts(f, piece, isPart)
			named = true
		} else {
			r.addParts(f, piece, 0)
		}
	}
	return named
}

// addParts adds the tokens of text, splitting it where its case changes too.
func (r *fieldReader) addParts(f *field, text string, role word) {
	for part := range parts(text) {
		if token := r.token(part); token != "" {
			f.words = append(f.words, newWord(token, role))
		}
	}
}

func (r *fieldReader) token(part string) string {
	if len(part) > 1 && isNumber(part) {
		return part // a limit or a status code tells problems apart
	}
	token, known := r.tokens[part]
	if !known {
		token = r.aliases.token(fold(part))
		remember(&r.tokens, part, token)
	}
	return token
}

// trim is [strings.Trim] for a set of signs, and quick for a plain word.
func trim(text, signs string) string {
	if text == "" || lex.IsWord(text[0]) && lex.IsWord(text[len(text)-1]) {
		return text
	}
	return strings.Trim(text, signs)
}

func isNumber(text string) bool {
	return text != "" && isDigit(text[0]) && strings.Trim(text, "0123456789") == ""
}

func isNameRune(c rune) bool { return c == '_' || !isSeparator(c) }

// isIdeograph is true in scripts that put no spaces between words.
func isIdeograph(c rune) bool {
	return c >= 0x3000 && unicode.In(c, unicode.Han, unicode.Hiragana, unicode.Katakana)
}

func isOperator(text string, isCode bool) bool {
	if text == "" || trim(text, "!%&*+-/<=>?^|~") != "" {
		return false
	}
	return isCode || len(text) > 1 && strings.ContainsAny(text, "=&|?") && text != "=>"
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
