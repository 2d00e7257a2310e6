package secret

import (
	"regexp"
	"slices"
	"strings"
)

// Each alternative of these has one group, which is the value.
var (
	// quotation matches a string in a sentence, but no apostrophe, and a long number.
	quotation = regexp.MustCompile(`\B'([^'\n]+)'\B|\B"([^"\n]+)"\B|“([^”\n]+)”|‘([^’\n]+)’|(?:^|[^\w.-])(\d{6,})\b`)
	// setOff matches the other ways in which a word may be shown as a value: as code, after
	// an equals sign, or after a user's name. Names are shown so too.
	setOff = regexp.MustCompile("`\\s*([[:alnum:]]+)\\s*`" + `|= ?(\w+)(?:$|[\s,;)\x60]|\.\B)|(?i:credentials?|login)\W+\w+ ?[/:] ?(\w+)|(?i:passw\w+|pin):? (\d+)\b`)
)

// quotations returns what the text of a finding that is labelled a secret shows as a value.
// It takes more for one where the file does not tell which is the secret.
func (r report) quotations(text string) (found []span) {
	patterns := []*regexp.Regexp{quotation, setOff}
	if r.explained {
		patterns = patterns[:1]
	}
	for _, pattern := range patterns {
		for _, match := range pattern.FindAllStringSubmatchIndex(text, -1) {
			group := 2 + slices.IndexFunc(match[2:], func(at int) bool { return at >= 0 })
			at := span{match[group], match[group+1]}
			bracket := byteAt(text, at.start-2)
			isCode := isName(byteAt(text, at.start-3)) && (bracket == '[' || bracket == '(' && r.explained)
			if value := at.in(text); !isCode && mayBeSecret(value) && !r.file.isName(value) && !strings.HasSuffix("/"+r.Path, "/"+value) {
				found = append(found, at)
			}
		}
	}
	return found
}

func isQuoted(text string, at span) bool {
	quote := byteAt(text, at.start-1)
	return (quote == '"' || quote == '\'') && byteAt(text, at.end) == quote
}

// isSetOff reports whether a word stands as a value does: in quotes, or after a sign.
func isSetOff(text string, at span) bool {
	before := byteAt(text, skipBack(text, at.start, isBlank)-1)
	next := byteAt(text, skip(text, at.end, isBlank))
	return isQuoted(text, at) && next != ':' || strings.IndexByte("=:/", before) >= 0 && !isAlnum(next) && next != '/' && !isAlnum(byteAt(text, at.end+1))
}
