package wording

import (
	"regexp"
	"strings"
	"unicode"

	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/fence"
	"github.com/samefind/samefind/internal/lazy"
)

// maxProseBytes is how much of a finding's text is read. A problem is named early.
const maxProseBytes = 16 << 10

// A trimming is something that bots wrap a finding in. Its pattern starts with a literal,
// to which a search can skip; one pattern for all would be tried at every byte.
type trimming struct {
	sign    string // in every match
	pattern func() *regexp.Regexp
}

// without returns text with a space in place of each trimming.
func without(text string, all []trimming) string {
	for _, t := range all {
		if strings.Contains(text, t.sign) {
			text = t.pattern().ReplaceAllLiteralString(text, " ")
		}
	}
	return text
}

var (
	// trimmings go with all that they hold.
	trimmings = []trimming{
		{fence.Ticks, lazy.Regexp(fence.ClosedOrCut)},                                           // suggestions
		{"<", lazy.Regexp(`<(?is:!--.*?(-->|$)|details.*?(</details>|$)|su[bp]>.*?</su[bp]>)`)}, // hidden, folded and small print
		{"![", lazy.Regexp(`!\[[^\]\n]*\]\([^)\n]*\)`)},                                         // badges
		{"://", lazy.Regexp(`https?://[^\s)]+`)},
		{"\n", lazy.Regexp(`\n\PL*(?is:prompt for (an? )?(ai )?agents?\b.*)`)},
	}
	// marks go, and leave what they hold.
	marks = []trimming{
		{"<", lazy.Regexp(`<(?i:!--|/?(a|b|br|details|div|em|h\d|hr|i|img|p|picture|source|span|strong|sub|summary|sup)\b[^<>]*>)`)},
		{"-->", lazy.Regexp(`-->`)},
		{fence.Ticks, lazy.Regexp(fence.Ticks + `\w*`)},
	}
)

// appendPassages appends the sentences of a finding's text, without its trimmings.
func appendPassages(sentences []string, title, body string) []string {
	return appendSentences(appendSentences(sentences, ungraded(prose(title))), ungraded(prose(body)))
}

// ungraded returns text without the grade that opens it, such as "P1:", "[major]" or
// "Potential issue | Major": its first few words, up to the last severity that stands apart.
func ungraded(text string) string {
	const reach = 4
	start, at := 0, 0
	for range reach {
		first := at + strings.IndexFunc(text[at:], unicode.IsLetter)
		if first < at {
			break
		}
		end := first + strings.IndexFunc(text[first:], isSeparator)
		if end < first {
			break
		}
		lead, rest := strings.TrimRight(text[at:first], " "), strings.TrimLeft(text[end:], " ")
		apart := (at == 0 || lead != "") && (strings.IndexAny(rest, ":|])*_\n") == 0 || strings.HasSuffix(lead, "|"))
		if apart && finding.ParseSeverity(text[first:end]) != finding.Unknown && !strings.Contains(text[:first], "`") {
			start = end
		}
		at = end
	}
	return text[start:]
}

// Excerpt returns the start of a finding's text, on one line and without its
// trimmings, in at most size bytes.
func Excerpt(text string, size int) string {
	text = strings.Join(strings.Fields(prose(text)), " ")
	if len(text) <= size {
		return text
	}
	const mark = "…"
	return strings.ToValidUTF8(text[:size-len(mark)], "") + mark
}

func prose(text string) string {
	if text = text[:min(len(text), maxProseBytes)]; text == "" {
		return ""
	}
	if bare := without(without(text, trimmings), marks); strings.TrimSpace(bare) != "" {
		return bare
	}
	return without(text, marks) // Some bots fold the whole finding away.
}

func appendSentences(sentences []string, text string) []string {
	start, inCode := 0, false
	for i := 0; i <= len(text); i++ {
		switch {
		case i == len(text), text[i] == '\n', text[i] == ' ' && !inCode && (endsSentence(text, i) || endsPreamble(text[start:i+1])):
			if sentence := strings.TrimSpace(text[start:i]); sentence != "" {
				sentences = append(sentences, sentence)
			}
			start, inCode = i, false
		case text[i] == '`':
			inCode = !inCode
		}
	}
	return sentences
}

// endsSentence reports whether the space at text[i] follows a full stop.
func endsSentence(text string, i int) bool {
	return i > 1 && (text[i-1] == '.' || text[i-1] == '!') && i+1 < len(text) && (text[i+1] < 'a' || text[i+1] > 'z')
}

// endsPreamble reports whether text is a long clause that leads up to a colon, as a
// bot's standard opening does. A short one is a label, and part of what follows.
func endsPreamble(text string) bool {
	const longestLabel = 48
	return len(text) > longestLabel && strings.HasSuffix(text, ": ")
}
