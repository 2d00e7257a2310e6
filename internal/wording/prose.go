package wording

import (
	"slices"
	"strings"
	"unicode"

	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/fence"
	"github.com/samefind/samefind/internal/lazy"
)

// maxProseBytes is how much of a finding's text is read. A problem is named early.
const maxProseBytes = 16 << 10

var (
	// trimmings are what bots wrap a finding in: hidden comments, folded blocks, fenced
	// suggestions, small print, badges, links' targets, and a closing prompt for agents.
	trimmings = lazy.Regexp(`(?is)<!--.*?(-->|$)|<details.*?(</details>|$)|<su[bp]>.*?</su[bp]>|` +
		fence.ClosedOrCut + `|!\[[^\]\n]*\]\([^)\n]*\)|https?://[^\s)]+|\n\PL*prompt for (an? )?(ai )?agents?\b.*`)
	tags = lazy.Regexp(`(?i)<!--|-->|` + fence.Ticks + `\w*|</?(a|b|br|details|div|em|h\d|hr|i|img|p|picture|source|span|strong|sub|summary|sup)\b[^<>]*>`)
)

// passages splits a finding's text into sentences, without its trimmings.
func passages(title, body string) []string {
	return appendSentences(appendSentences(nil, ungraded(prose(title))), ungraded(prose(body)))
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
	text = text[:min(len(text), maxProseBytes)]
	if !slices.ContainsFunc([]string{"<", fence.Ticks, "](", "://", "Prompt for"}, func(sign string) bool { return strings.Contains(text, sign) }) {
		return text
	}
	bare := tags().ReplaceAllLiteralString(trimmings().ReplaceAllLiteralString(text, " "), " ")
	// Some bots fold the whole finding away.
	if strings.TrimSpace(bare) == "" {
		return tags().ReplaceAllLiteralString(text, " ")
	}
	return bare
}

func appendSentences(sentences []string, text string) []string {
	start, inCode := 0, false
	for i := 0; i <= len(text); i++ {
		switch {
		case i == len(text), text[i] == '\n', !inCode && (endsSentence(text, i) || endsPreamble(text[start:i+1])):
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

// endsSentence reports whether text[i] is the space after a full stop.
func endsSentence(text string, i int) bool {
	return text[i] == ' ' && i > 1 && strings.IndexByte(".!", text[i-1]) >= 0 && i+1 < len(text) && (text[i+1] < 'a' || text[i+1] > 'z')
}

// endsPreamble reports whether text is a long clause that leads up to a colon, as a
// bot's standard opening does. A short one is a label, and part of what follows.
func endsPreamble(text string) bool {
	const longestLabel = 48
	return len(text) > longestLabel && strings.HasSuffix(text, ": ")
}
