package markdown

import (
	"html"
	"strings"
	"unicode"

	"github.com/samefind/samefind/internal/lazy"
)

// invisible splits a token without showing.
const invisible = "\u200b"

var (
	encoded = lazy.Regexp(`\\[[:punct:]]|&#?\w{1,32};`)
	// special matches what opens or closes a span or a cell.
	special = lazy.Regexp(`[\pL\pN](?:_+[\pL\pN])+|&#?\w{1,32};|#+[ \t]*$|[@<>\\\x60*_\[\]|~$]`)
	// linkStart matches what makes a bare link, which could run on into a code span.
	linkStart = lazy.Regexp(`(?i)(www)(\.)|(://)`)
	// blockStart matches the start of a line that is a block of its own or a quick action.
	blockStart = lazy.Regexp(`^(?:[-+=:/#]|\d{1,9}[.)](?:\s|$))`)
	loneTag    = lazy.Regexp(`^</?\w+>$`)
)

// decode returns the characters that a piece of Markdown's text stands for.
func (w writer) decode(s string) string {
	if w.plain || !strings.ContainsAny(s, `\&`) {
		return s
	}
	return printable(encoded().ReplaceAllStringFunc(s, func(match string) string {
		if match[0] == '\\' {
			return match[1:]
		}
		return strings.ReplaceAll(printable(html.UnescapeString(match)), "\n", " ")
	}))
}

// escape makes text inert anywhere but at the start of a line.
// The patterns are slow, and most text has none of their signs.
func escape(s string) string {
	if strings.ContainsAny(s, "&#@<>\\`*_[]|~$") {
		s = special().ReplaceAllStringFunc(s, escapeSpecial)
	}
	if strings.Contains(s, "://") || strings.Contains(s, "w.") || strings.Contains(s, "W.") {
		s = linkStart().ReplaceAllString(s, `$1\$2$3`)
	}
	return s
}

func escapeSpecial(match string) string {
	switch first := match[0]; {
	case first == '@': // forges look for mentions after they have undone escapes
		return "@" + invisible
	case first == '<', first == '>', first == '&':
		return html.EscapeString(match)
	case len(match) > 1 && strings.Contains(match, "_"): // inside a word, it is no emphasis
		return match
	}
	return `\` + match
}

// paragraph keeps each line of escaped text a line of one paragraph.
func paragraph(text string) string {
	var lines []string
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		switch start := blockStart().FindString(line); {
		case line == "":
			continue
		case start != "":
			sign := len(strings.TrimSpace(start)) - 1
			line = line[:sign] + `\` + line[sign:]
		case loneTag().MatchString(line): // it would start raw HTML, in which code is live
			line += invisible
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "\n")
}

// DefuseMarkers returns text in which nothing can be taken for samefind's marker.
func DefuseMarkers(text string) string {
	return strings.ReplaceAll(text, "<!-- samefind", "<!"+invisible+"-- samefind")
}

func oneLine(s string) string {
	return strings.Join(strings.Fields(printable(s)), " ")
}

// printable leaves valid UTF-8 with plain line ends, and no character that
// controls a terminal or reorders text.
func printable(s string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\r':
			return '\n'
		case r != '\n' && r != '\t' && unicode.IsControl(r), r > unicode.MaxLatin1 && unicode.Is(unicode.Bidi_Control, r):
			return -1
		}
		return r
	}, strings.ReplaceAll(s, "\r\n", "\n"))
}
