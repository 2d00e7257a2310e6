package secret

import (
	"cmp"
	"slices"
	"sort"
	"strings"

	"github.com/samefind/samefind/internal/lex"
)

// Code returns source with the values masked that are secret wherever they stand. It
// may be a whole file or some lines of one, and keeps its number of lines. The path
// tells the language.
func Code(path, source string) string {
	language := lex.Detect(path, nil)
	found := scan(source, language, language.Style())
	var again index // A comment or a test may repeat a value.
	for _, s := range found {
		again.addShaped(s.in(source))
	}
	return replace(source, append(found, again.find(source, nil)...))
}

// A scanner finds the values that are secret wherever they stand.
type scanner struct {
	text     string
	language lex.Language
	style    lex.Style
	found    []span
	// named is the end of the last token that has a credential's name in it, or 0.
	named int

	findRegions func() []lex.Region // nil once it has been called, as few texts need
	regions     []lex.Region
}

// scan returns the secret values of text in order of their start.
func scan(text string, language lex.Language, style lex.Style) []span {
	return scanWith(text, language, style, func() []lex.Region { return language.Regions([]byte(text)) })
}

// scanWith is scan for one who has the text's bytes, and so can find its regions without a copy.
func scanWith(text string, language lex.Language, style lex.Style, regions func() []lex.Region) []span {
	s := scanner{text: text, language: language, style: style, findRegions: regions}
	done := 0 // the end of the last value
	for t := range tokens(text) {
		rating := strengthOf(t.in(text))
		if t.end > done {
			if value, ok := s.at(t, rating); ok {
				s.found, done = append(s.found, value), value.end
			}
		}
		if rating > none {
			s.named = t.end
		}
	}
	return s.found
}

// at returns the value that a token is, or leads to, given its rating as a name.
func (s *scanner) at(t span, rating strength) (span, bool) {
	switch token, rest := t.in(s.text), s.text[t.end:]; {
	case strings.HasPrefix(rest, "://"):
		return s.urlPassword(t.end + len("://"))
	case token == "BEGIN" && byteAt(s.text, t.start-1) == '-':
		return s.privateKey(t.end)
	case isGenerated(token) && !s.isChecksum(t) && s.mayBeValue(t):
		return s.wholeBase64(t), true
	}
	if value, ok := s.givenTo(t, rating); ok {
		return value, true
	}
	return t, s.followsName(t)
}

// maxValueBytes bounds each look ahead, so that work stays linear.
const maxValueBytes = 1024

func (s *scanner) ahead(at int) string { return s.text[at:min(len(s.text), at+maxValueBytes)] }

func (s *scanner) urlPassword(at int) (span, bool) {
	authority := s.ahead(at)
	authority = authority[:skip(authority, 0, func(c byte) bool { return !isSpace(c) && !isQuote(c) && c != '/' })]
	value := span{at + strings.IndexByte(authority, ':') + 1, at + strings.LastIndexByte(authority, '@')}
	return value, at < value.start && value.start < value.end && !isStandIn(value.in(s.text))
}

// privateKey returns what follows a key's "BEGIN" line: all up to its "END", or
// else the lines of base64 that the text goes on with.
func (s *scanner) privateKey(at int) (span, bool) {
	const dashes, minLineBytes = "-----", 16
	kind, _, closed := strings.Cut(s.ahead(at), dashes)
	if !closed || !strings.Contains(kind, "PRIVATE KEY") {
		return span{}, false
	}
	start := skip(s.text, at+len(kind)+len(dashes), isSpace)
	body, rest, _ := strings.Cut(s.text[start:], dashes)
	if !strings.HasPrefix(rest, "END") {
		body = body[:skip(body, 0, func(c byte) bool { return isBase64(c) || c == '\n' || c == '\r' || c == '\\' })]
	}
	for run := range runs(body) { // Code that parses keys names both lines too.
		if len(run) >= minLineBytes && isValueShaped(run) {
			return span{start, skipBack(s.text, start+len(body), isSpace)}, true
		}
	}
	return span{}, false
}

func isBase64(c byte) bool { return isAlnum(c) || c == '+' || c == '/' || c == '=' }

// isChecksum reports whether a token is, or is part of, a lock file's hash.
func (s *scanner) isChecksum(t span) bool {
	const longest = 100
	before := s.text[max(0, t.start-longest):t.start]
	start := t.start - len(before) + skipBack(before, len(before), func(c byte) bool { return isBase64(c) && c != '=' || c == '-' || c == ':' })
	return slices.ContainsFunc([]string{"h1:", "sha1-", "sha256-", "sha384-", "sha512-"}, func(prefix string) bool {
		return strings.HasPrefix(s.text[start:], prefix)
	})
}

// wholeBase64 widens a token over the slashes in it, up to a word of a path or a user's name.
func (s *scanner) wholeBase64(t span) span {
	isPiece := func(run string) bool { return run != "" && (measure(run).parts > 1 || len(run) < 3) }
	isRun := func(c byte) bool { return isAlnum(c) || c == '+' }
	floor := 0
	if n := len(s.found); n > 0 {
		floor = s.found[n-1].end
	}
	for t.start > floor && s.text[t.start-1] == '/' {
		start := skipBack(s.text, t.start-1, isRun)
		if !isPiece(s.text[start : t.start-1]) {
			break
		}
		t.start = start
	}
	for byteAt(s.text, t.end) == '/' && isPiece(s.text[t.end+1:skip(s.text, t.end+1, isRun)]) {
		t.end = skip(s.text, t.end+1, isRun)
	}
	return t
}

// followsName reports whether a token is shaped like a value and comes soon after a
// credential's name, however the two are joined: `getenv("DB_PASS", "…")`, or a
// "name:" line and a "value:" line.
func (s *scanner) followsName(t span) bool {
	const reach, longBytes = 40, 16
	token := t.in(s.text)
	if s.named <= max(0, t.start-reach) || skip(token, 0, isLetter) == len(token) || !isValueShaped(token) {
		return false
	}
	before := s.text[max(0, t.start-reach):t.start]
	if line := strings.LastIndexByte(before, '\n'); line >= 0 && !strings.Contains(strings.ToLower(before[line:]), "value") &&
		strings.ContainsFunc(before[line:], isLetterRune) {
		before = before[line:] // Another setting has begun.
	}
	switch strongestIn(before) {
	case none:
		return false
	case weak:
		if len(token) < longBytes || s.style == lex.Prose || strongestIn(token) > none {
			return false
		}
	}
	// Among sentences, a dotted or snake-case token is a name that is being spoken of.
	isName := s.style == lex.Prose && strings.ContainsAny(token, "._") || byteAt(s.text, t.end) == '('
	return !isName && !isCredentialName(token) && s.mayBeValue(t)
}

// mayBeValue leaves out the names in a program.
func (s *scanner) mayBeValue(t span) bool { return s.style != lex.Program || s.kindAt(t.start) != 0 }

// kindAt says whether an offset is in a string or a comment, or is 0.
func (s *scanner) kindAt(at int) lex.Kind {
	if s.findRegions != nil {
		s.regions, s.findRegions = s.findRegions(), nil
	}
	i := sort.Search(len(s.regions), func(i int) bool { return s.regions[i].End > at })
	if i < len(s.regions) && s.regions[i].Start <= at {
		return s.regions[i].Kind
	}
	return 0
}

// replace masks the spans, which may overlap. Each line of a span gets a mask of its own.
func replace(text string, spans []span) string {
	if len(spans) == 0 {
		return text
	}
	slices.SortFunc(spans, func(a, b span) int { return cmp.Or(cmp.Compare(a.start, b.start), cmp.Compare(b.end, a.end)) })
	var out strings.Builder
	done := -1
	for _, s := range spans {
		if s.start > done {
			out.WriteString(text[max(done, 0):s.start] + Mask)
			done = s.start
		}
		if s.end > done {
			out.WriteString(strings.Repeat("\n"+Mask, strings.Count(text[done:s.end], "\n")))
			done = s.end
		}
	}
	return out.String() + text[done:]
}
