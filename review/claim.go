package review

import (
	"cmp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/lazy"
	"github.com/samefind/samefind/internal/place"
)

const (
	filePath = `(?:[A-Za-z]:[\\/])?[\pL\pM\d_@.~+/\\-]*(?:[\pL\pM\d_]\.[A-Za-z]\w{0,9}|[A-Z][a-z]+file|\.env)\b`
	// gradeWord matches any word: finding.ParseSeverity says whether it is a severity.
	gradeWord = `([A-Za-z]+\d?)(?i:[ -](?:severity|priority|risk))?`
	// What may stand between a title and its severity or place.
	separators = " \t:,;|·•—–-"
)

var (
	// A severity stands apart from the words around it: after its name, in brackets,
	// at the start or between separators.
	grades = lazy.Regexp(`[(\[]?\b(?i:severity|priority): *` + gradeWord + `[)\]]?` +
		`|[(\[]\PL{0,3}?` + gradeWord + `[)\]]` +
		`|^\PL*?` + gradeWord + `(?: \([^()]*\))?(?::|$| +[-—–|·])` +
		`|(?:[:|·—–]| -) *` + gradeWord + `(?::|$| +[-—–|·])` +
		`|^\PL*?([A-Z]{3,}) `)
	pathAndLine = lazy.Regexp(`(?i:\b(?:in|at) +)?(?:` + "`([^`:/ ]+/[^`:]+ [^`:]+\\.\\w+):|`?(" + filePath + ")`?" +
		`(?::|#|,? +\(?(?i:(?:at |on )?lines?):? *))` + place.Span + "`?")
	host      = lazy.Regexp(`//|\.(?:com|org|net|io|local|internal)$`) // which a port follows
	lineAlone = lazy.Regexp(`^\PL*\b(?:(?i:lines?):? +|L)` + place.Span)
	pathAlone = lazy.Regexp("^`?(" + filePath + ")`?$")
	bold      = lazy.Regexp(`\*\*([^*\s][^*]*)\*\*`)
	boldStart = lazy.Regexp(`^[^\pL\d*]*\*\*([^*]+)\*\*`)
	link      = lazy.Regexp(`\[([^\[\]]+)\]\(<?([^()\s]+?)>?\)|https?://\S+?/blob/[^/\s]+/([^\s#]+#L[\dL-]+)`)
)

// readClaim reads a line that may open a finding, in whatever order it gives
// the severity, the place and the words.
func readClaim(text string) finding.Finding {
	text = unlink(text)
	lead := boldStart().FindStringSubmatch(text)
	if lead != nil && finding.ParseSeverity(lead[1]) != finding.Unknown {
		return cutMarks("[" + lead[1] + "]" + plain(text[len(lead[0]):]))
	}
	claim := cutMarks(plain(text))
	// In "**Title**: explanation", only the bold part is the title.
	if lead != nil {
		if title := cutMarks(lead[1]).Title; strings.Contains(title, " ") && strings.HasPrefix(claim.Title, title) {
			claim.Title, claim.Body = title, trim(claim.Title[len(title):])
		}
	}
	return claim
}

// cutMarks returns the severity and the place in text, and the rest as a title.
func cutMarks(text string) (claim finding.Finding) {
	claim.Location, text = cutLocation(text)
	for _, at := range grades().FindAllStringSubmatchIndex(text, 8) {
		word := cmp.Or(groups(text, at)...)
		if severity := finding.ParseSeverity(word); severity != finding.Unknown && (claim.Line > 0 || !isLogLevel(word)) {
			claim.Severity, text = severity, without(text, at)
			break
		}
	}
	if again, rest := cutLocation(text); again == claim.Location {
		text = rest // The severity made the place look like part of a sentence.
	}
	claim.Title = trim(text)
	return claim
}

// isLogLevel reports whether a severity also starts a program's log lines or a
// mere remark, and so grades only a place.
func isLogLevel(word string) bool {
	switch strings.ToLower(word) {
	case "fatal", "error", "warning", "warn", "note", "info", "hint", "suggestion", "none":
		return true
	}
	return false
}

func cutLocation(text string) (location finding.Location, rest string) {
	if at := pathAndLine().FindStringSubmatchIndex(text); at != nil {
		if parts := groups(text, at); !host().MatchString(parts[1]) {
			return place.At(cmp.Or(parts[0], parts[1]), parts[2:]), cutAside(text, at)
		}
	}
	if at := lineAlone().FindStringSubmatchIndex(text); at != nil {
		return place.At("", groups(text, at)), without(text, at)
	}
	if match := pathAlone().FindStringSubmatch(trim(text)); match != nil {
		return finding.Location{Path: match[1]}, ""
	}
	return location, text
}

// cutAside removes a match from text, unless it is part of a sentence.
func cutAside(text string, at []int) string {
	before, _ := utf8.DecodeLastRuneInString(strings.TrimRight(text[:at[0]], " "))
	after, _ := utf8.DecodeRuneInString(strings.TrimLeft(text[at[1]:], " "))
	if unicode.IsLetter(before) && (unicode.IsLetter(after) || after == ',') {
		return text
	}
	return without(text, at)
}

// without removes a match from text, with the brackets that held only it.
func without(text string, at []int) string {
	before, after := strings.TrimRight(text[:at[0]], " "), text[at[1]:]
	for _, pair := range []string{"()", "[]"} {
		if strings.HasSuffix(before, pair[:1]) && strings.HasPrefix(after, pair[1:]) {
			before, after = strings.TrimRight(before[:len(before)-1], " "), after[1:]
		}
	}
	if after == "" || strings.IndexByte(":).", after[0]) >= 0 {
		return before + after
	}
	return strings.TrimSpace(before + " " + strings.TrimLeft(after, " "))
}

// groups returns the text of each group of a match, or "" where it took no part.
func groups(text string, at []int) []string {
	var parts []string
	for i := 2; i < len(at); i += 2 {
		parts = append(parts, text[max(at[i], 0):max(at[i+1], 0)])
	}
	return parts
}

// unlink replaces a link by the line that it points at, or else by its words.
func unlink(text string) string {
	return link().ReplaceAllStringFunc(text, func(match string) string {
		parts := link().FindStringSubmatch(match)
		if !strings.Contains(parts[2], "//") && place.Path(parts[2]).Line > 0 {
			return parts[2]
		}
		return cmp.Or(parts[1], parts[3])
	})
}

func plain(text string) string { return bold().ReplaceAllString(text, "$1") }

// trim removes decoration from the ends of text, and all of it if it has no letter.
func trim(text string) string {
	if !strings.ContainsFunc(text, unicode.IsLetter) {
		return ""
	}
	return strings.TrimFunc(text, isDecoration)
}

// isDecoration reports whether r is a separator or part of an emoji.
func isDecoration(r rune) bool {
	return strings.ContainsRune(separators, r) || unicode.In(r, unicode.So, unicode.Variation_Selector, unicode.Cf, unicode.White_Space) || r == 'ℹ'
}
