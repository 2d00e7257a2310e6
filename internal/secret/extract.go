package secret

import (
	"iter"
	"strings"

	"github.com/samefind/samefind/internal/lazy"
	"github.com/samefind/samefind/internal/lex"
)

// The functions here pick all the values out of a file, whether they are secret or not.

// enclosed matches a quoted string, or the text of an element.
var enclosed = lazy.Regexp(`"[^"]*"|'[^']*'|>[^<>]+<`)

// programLiterals adds the strings and numbers of a program, and the comments of
// lines that have no string.
func programLiterals(text string, regions []lex.Region, add func(span, literalKind)) {
	numbers := func(code span) {
		for t := range tokens(code.in(text)) {
			if t = (span{code.start + t.start, code.start + t.end}); isDigit(text[t.start]) {
				add(t, noSecret)
			}
		}
	}
	at, afterString := 0, false
	for _, region := range regions {
		numbers(span{at, region.Start})
		afterString = afterString && !strings.Contains(text[at:region.Start], "\n")
		whole := span{region.Start, region.End}
		if at = region.End; region.Kind == lex.Comment {
			if addShaped(text, whole, add); !afterString {
				add(whole, noSecret)
			}
			continue
		}
		value := unquoted(text, whole)
		isAssigned := byteAt(text, skipBack(text, whole.start, isBlank)-1) == '='
		if afterString = true; isKey(text, whole) || !mayBeSecret(value.in(text)) && (!isAssigned || !isVariable(value.in(text))) {
			add(value, noSecret)
		} else {
			add(value, possibleSecret)
		}
	}
	numbers(span{at, len(text)})
}

// lineLiterals adds the values of a file in which they need no quotes: of each
// line, all after its key, and as possible secrets its last field and its quoted strings.
func lineLiterals(text string, style lex.Style, add func(span, literalKind)) {
	at := 0
	for whole := range strings.Lines(text) {
		line := span{skip(text, at, isBlank), at + len(strings.TrimRight(whole, " \t\r\n"))}
		if at += len(whole); line.start >= line.end {
			continue
		}
		value := line
		if key := strings.IndexAny(strings.TrimRight(line.in(text), "="), "=:"); key >= 0 {
			value.start = min(skip(text, line.start+key+1, isBlank), line.end)
		}
		add(unquoted(text, value), noSecret)

		setting, _, _ := strings.Cut(value.in(text), " #")
		last := unquoted(text, span{value.start + strings.LastIndexAny(setting, " \t") + 1, value.start + len(setting)})
		isSetting := style == lex.Settings && strings.IndexByte("#;[<", text[line.start]) < 0 || !strings.Contains(setting, " ")
		if isSetting && mayBeSecret(last.in(text)) && !strings.HasSuffix(setting, "=") && !strings.ContainsAny(setting, "<>") {
			add(last, possibleSecret)
		}
		for _, q := range enclosed().FindAllStringIndex(line.in(text), -1) {
			if q := (span{line.start + q[0] + 1, line.start + q[1] - 1}); mayBeSecret(q.in(text)) && q != last {
				add(q, possibleSecret)
			}
		}
		addShaped(text, value, add)
	}
}

func addShaped(text string, within span, add func(span, literalKind)) {
	for s := range shapedTokens(text, within) {
		add(s, possibleSecret)
	}
}

// shapedTokens yields the tokens of a part of text that are shaped like a value.
func shapedTokens(text string, within span) iter.Seq[span] {
	return func(yield func(span) bool) {
		for t := range tokens(within.in(text)) {
			if t = (span{within.start + t.start, within.start + t.end}); isValueShaped(t.in(text)) && !yield(t) {
				return
			}
		}
	}
}

// isKey reports whether a string names an entry of a map.
func isKey(text string, s span) bool {
	next := byteAt(text, s.end)
	return next == ':' || next == ']' && byteAt(text, s.start-1) == '[' && isName(byteAt(text, s.start-2))
}
