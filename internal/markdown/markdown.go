// Package markdown writes untrusted text into Markdown so that it stays text: it
// cannot mention anyone, run a quick action, load an image, hold HTML or a
// marker, or swallow what follows it.
//
// Code keeps its characters, so that it can be copied. That is safe only if the
// forge agrees on where code is, so spans and fences are written anew in their
// plainest form, and everything else that could open one is escaped.
package markdown

import (
	"regexp"
	"strings"
	"unicode"
)

// invisible splits a token without showing.
const invisible = "\u200b"

var (
	codeSpan  = regexp.MustCompile("``.+?``|`[^`]+`")
	fenceLine = regexp.MustCompile("^([ \t]*)(```+|~~~+)[ \t]*([^`]*)$")
	language  = regexp.MustCompile(`^[\w+#-]{1,20}$`)
	entity    = regexp.MustCompile(`^&#?\w{1,32};`)
)

// Inline returns s as one line, fit for a sentence, a heading or a table cell.
// Code spans are the only formatting that it keeps.
func Inline(s string) string {
	return line(oneLine(s), "*#")
}

// Code returns s as a code span, fit for the same places as [Inline].
func Code(s string) string {
	s = oneLine(s)
	switch {
	case s == "":
		return ""
	case strings.ContainsAny(s, "`|"): // a pipe would end a table cell, even in a span
		return "<code>" + escape(s, "*") + "</code>"
	}
	return "`" + defuseMarkers(s) + "`"
}

// Block returns s as paragraphs. It keeps code, lists, headings and emphasis.
func Block(s string) string {
	var out []string
	lines := strings.Split(printable(s), "\n")
	for i := 0; i < len(lines); i++ {
		opening := fenceLine.FindStringSubmatch(lines[i])
		if opening == nil {
			text := strings.TrimSpace(lines[i])
			indent := min(strings.Index(lines[i], text), 3) // four would start a code block
			out = append(out, strings.Repeat(" ", indent)+line(text, ""))
			continue
		}
		var code []string
		for i++; i < len(lines) && !closes(lines[i], opening[2]); i++ {
			code = append(code, strings.TrimPrefix(lines[i], opening[1]))
		}
		out = append(out, fence(strings.TrimSpace(opening[3]), strings.Join(code, "\n")))
	}
	return strings.Trim(strings.Join(out, "\n"), "\n")
}

func closes(line, opening string) bool {
	line = strings.TrimSpace(line)
	return strings.HasPrefix(line, opening) && strings.Trim(line, opening[:1]) == ""
}

func fence(info, code string) string {
	// A forge would offer to commit a suggestion over lines that it was not made for.
	if !language.MatchString(info) || strings.EqualFold(info, "suggestion") {
		info = ""
	}
	longest := 2
	for run := range strings.FieldsFuncSeq(code, func(r rune) bool { return r != '`' }) {
		longest = max(longest, len(run))
	}
	ticks := strings.Repeat("`", longest+1)
	block := ticks + info + "\n" + defuseMarkers(code) + "\n" + ticks
	if strings.Contains(block, "\n/") {
		// Quick actions need the first column, and a fence's indent is not shown.
		return " " + strings.ReplaceAll(block, "\n", "\n ")
	}
	return block
}

// line escapes one trimmed line around its code spans.
func line(s, also string) string {
	var out strings.Builder
	isBullet := also == "" && strings.HasPrefix(s, "- ")
	if s != "" && strings.IndexByte("/-=:", s[0]) >= 0 && !isBullet {
		out.WriteByte('\\')
	}
	done := 0
	for _, span := range codeSpan.FindAllStringIndex(s, -1) {
		code := s[span[0]+1 : span[1]-1]
		if code[0] == '`' {
			code = code[1 : len(code)-1]
		}
		if code = Code(code); code == "" {
			continue // it stays as text: to drop it would join what stands around it
		}
		before := s[done:span[0]]
		out.WriteString(escape(before, also))
		if span[0] > 0 && joinsSpan(before) {
			out.WriteByte(' ')
		}
		out.WriteString(code)
		done = span[1]
	}
	out.WriteString(escape(s[done:], also))
	return out.String()
}

// joinsSpan reports whether a span right after this text could lose its opening
// backtick to another backtick or to a bare link.
func joinsSpan(before string) bool {
	word := strings.ToLower(before[strings.LastIndexByte(before, ' ')+1:])
	return before == "" || strings.HasSuffix(word, "`") || strings.Contains(word, ":/") || strings.Contains(word, "www.")
}

// escape makes text inert, with a backslash before the characters in also too.
func escape(s, also string) string {
	var out strings.Builder
	for i := range len(s) {
		switch c := s[i]; {
		case c == '@': // forges look for mentions after they have undone escapes
			out.WriteString("@" + invisible)
		case c == '<':
			out.WriteString("&lt;")
		case c == '>':
			out.WriteString("&gt;")
		case c == '&' && entity.MatchString(s[i:]):
			out.WriteString("&amp;")
		case strings.IndexByte("\\`[]|~$", c) >= 0, strings.IndexByte(also, c) >= 0, c == '_' && !insideWord(s, i):
			out.WriteByte('\\')
			fallthrough
		default:
			out.WriteByte(c)
		}
	}
	return out.String()
}

func insideWord(s string, i int) bool {
	isWord := func(c byte) bool { return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || '0' <= c && c <= '9' }
	return i > 0 && i+1 < len(s) && isWord(s[i-1]) && isWord(s[i+1])
}

func defuseMarkers(code string) string {
	return strings.ReplaceAll(code, "<!-- samefind", "<!"+invisible+"-- samefind")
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
		case r != '\n' && r != '\t' && unicode.In(r, unicode.Cc, unicode.Bidi_Control):
			return -1
		}
		return r
	}, strings.ReplaceAll(s, "\r\n", "\n"))
}
