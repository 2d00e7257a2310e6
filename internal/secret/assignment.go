package secret

import (
	"strings"

	"github.com/samefind/samefind/internal/lazy"
	"github.com/samefind/samefind/internal/lex"
)

// What joins a name to its value is an operator, the end of a tag, or the second half of a
// pair such as name="…" value="…". The name may be quoted, and the value on the next line.
const (
	nameEnd    = `^(?:\\?["'\x60])?\]?`
	operator   = `[ \t]*(?:=>|[:!?]?={1,3})`
	otherLinks = `|[,\s{]+"?(?i:value|default)"?[ \t]*[:=]|:-|[ \t]*:|>`
	valueStart = `[ \t]*(?:[(|>\\]-?[ \t]*\r?\n\s*)?`
)

var (
	link = lazy.Regexp(nameEnd + `(?:` + operator + otherLinks + `)` + valueStart)
	// In a program, a name may also have a type, and a line break means nothing.
	programLink = lazy.Regexp(nameEnd + `(?:(?:\[\d*\]|: ?[\w&'?.| ]+| string| \{[\w; ]+\})?` + operator + `\s*` + otherLinks + `)` + valueStart)
)

// givenTo returns the literal that is given to a token, if that is a credential's name.
func (s *scanner) givenTo(name span, rating strength) (span, bool) {
	const qualifierBytes, maxLinkBytes, minWeakBytes = 12, 80, 8
	if rating == none {
		return span{}, false
	}
	rest := s.text[name.end:]
	if s.style == lex.Prose { // "API key"
		rating = strengthOf(s.text[max(0, name.start-qualifierBytes):name.end])
	}
	pattern := link()
	if s.style == lex.Program {
		pattern = programLink()
	}
	joint := pattern.FindString(rest[:min(len(rest), maxLinkBytes)])
	switch {
	case joint != "":
	case strings.HasPrefix(name.in(s.text), "set") || strings.Contains(name.in(s.text), ".set"):
		joint = rest[:skip(rest, 0, oneOf("("))]
	default:
		joint = rest[:skip(rest, 0, isBlank)]
		for _, word := range [...]string{"is ", "BY ", "by "} {
			if strings.HasPrefix(rest[len(joint):], word) {
				joint += word
			}
		}
	}
	if joint == "" {
		return span{}, false
	}

	at := name.end + len(joint)
	value, quoted := s.quoted(at)
	if quoted && s.style == lex.Program && s.kindAt(name.start) == lex.String && s.endsString(at) {
		return span{}, false // "Password: " + typed
	}
	anyWord := quoted
	if quoted && s.style == lex.Prose && s.text[value.start-1] == '`' { // Markdown's code, which may hold a string
		inside := unquoted(s.text, value)
		value, anyWord = inside, inside != value
	}
	if !quoted {
		if !isDigit(byteAt(s.text, at)) && !s.mayBeValue(span{at, at}) {
			return span{}, false
		}
		value, anyWord = s.bare(name, joint, at)
	}
	text := value.in(s.text)
	if isStandIn(text) {
		return span{}, false
	}
	if rating == strong && anyWord {
		return value, true
	}
	return value, (rating == strong || len(text) >= minWeakBytes) && !strings.Contains(text, " ") && s.looksGiven(text, quoted)
}

// looksGiven reports whether text is a value by its shape, and no expression.
func (s *scanner) looksGiven(text string, quoted bool) bool {
	isCode := !quoted || s.style == lex.Prose
	return hasValueShape(text) && (!isCode || !strings.ContainsAny(text, "./:"))
}

// endsString reports whether the quote at an offset closes a string.
func (s *scanner) endsString(at int) bool {
	return s.kindAt(at) == lex.String && s.kindAt(at+1) != lex.String
}

// quoted returns the inside of the string that starts at an offset, if one does.
func (s *scanner) quoted(at int) (span, bool) {
	const maxPrefixBytes = 2 // as in b"…", rb"…" and @"…"
	open := skip(s.text, at, oneOf(`bBrRuUfFL@\`))
	if open-at > maxPrefixBytes || !isQuote(byteAt(s.text, open)) {
		return span{}, false
	}
	quote := s.text[open : open+1]
	if byteAt(s.text, open-1) == '\\' { // a string within a string
		quote = `\` + quote
	} else if triple := strings.Repeat(quote, 3); strings.HasPrefix(s.text[open:], triple) {
		quote, open = triple, open+2
	}
	start := open + 1
	rest := s.ahead(start)
	for i := 0; i < len(rest); i++ {
		switch {
		case strings.HasPrefix(rest[i:], quote):
			return span{start, start + i}, true
		case rest[i] == '\\':
			i++
		case rest[i] == '\n' && len(quote) < 3:
			return span{}, false
		}
	}
	return span{}, false
}

// bare returns the value without quotes that starts at an offset, and whether it
// stands so plainly as a setting's value that even a word counts.
func (s *scanner) bare(name span, joint string, at int) (value span, anyWord bool) {
	line, _, _ := strings.Cut(s.ahead(at), "\n")
	line, _, _ = strings.Cut(line, " #")
	line, _, _ = strings.Cut(line, " ;")
	line = strings.TrimRight(line, " \t\r\\")
	field := line[:skip(line, 0, func(c byte) bool { return !isSpace(c) && !isQuote(c) && c != '<' })]
	if next := nextParameter().FindStringIndex(field); next != nil {
		field = field[:next[0]]
	}
	sign := strings.TrimSpace(joint)
	if s.style != lex.Settings || s.kindAt(name.start) != 0 {
		// In a sentence or a string, only a tight "=" makes a setting, as in a connection string.
		at += skip(field, 0, oneOf("("))
		field = strings.TrimRight(strings.TrimLeft(field, "("), ".,;:)]}")
		isSetting := (joint == "=" || joint == ":-") && (s.style != lex.Prose || isUpper(s.text[name.start]))
		isNumber := s.style == lex.Program && sign != "" && len(field) >= minWordBytes && skip(field, 0, isDigit) == len(field)
		return span{at, at + len(field)}, (isSetting || isNumber) && !isExpression(field)
	}
	const maxIndent = 80
	indent := s.text[max(0, name.start-maxIndent):name.start]
	if startsLine := !strings.ContainsFunc(indent[strings.LastIndexByte(indent, '\n')+1:], isLetterRune); startsLine && sign != "" && sign != ">" && s.language != lex.Shell {
		field = line
	}
	field = strings.TrimRight(field, ",;")
	isSetting := sign != "" || len(field)+1 >= len(line) || byteAt(s.text, name.start-1) == '-'
	return span{at, at + len(field)}, isSetting && !isExpression(field)
}

var (
	nextParameter = lazy.Regexp(`[;&,](?:[A-Za-z_]+[= ]|[A-Za-z]*$)`)
	expression    = lazy.Regexp(`^(?:\W|\w+(?:\.[A-Za-z_]+)+$|[\w.]+[(\[])`)
)

// isExpression reports whether bare text reads a value from elsewhere.
func isExpression(text string) bool { return expression().MatchString(text) && !hasValueShape(text) }
