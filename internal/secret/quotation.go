package secret

import (
	"regexp"
	"slices"
	"strings"

	"github.com/samefind/samefind/internal/lazy"
)

// Each alternative of these has one group, which is the value.
var (
	// quotation matches a string in a sentence, but no apostrophe, and a long number.
	quotation = lazy.Regexp(`\B'([^'\n]+)'\B|\B"([^"\n]+)"\B|“([^”\n]+)”|‘([^’\n]+)’|(?:^|[^\w.-])(\d{6,})\b`)
	// setOff matches the other ways in which a word may be shown as a value: as code, after
	// an equals sign, or after a user's name. Names are shown so too.
	setOff = lazy.Regexp("`\\s*([[:alnum:]]+)\\s*`" + `|= ?(\w+)(?:$|[\s,;)\x60]|\.\B)|(?i:credentials?|login)\W+\w+ ?[/:] ?(\w+)|(?i:passw\w+|pin):? (\d+)\b`)
)

// quotations returns what the text of a finding that is labelled a secret shows as a value.
// It takes more for one where the file does not tell which is the secret.
func (r report) quotations(text string) (found []span) {
	patterns := []*regexp.Regexp{quotation(), setOff()}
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

// confirmed returns what a text about credentials shows as a value and the flagged code
// has in a literal. Either alone would be too little, as in login("app", "…").
func (r report) confirmed(text string) (found []span) {
	const mostChecks = 16
	if r.file == nil || strongestIn(text) < strong {
		return nil
	}
	near, checks := r.file.near(r.Location, nearLines), 0
	for t := range tokens(text) {
		joint := introducedBy(text[:t.start])
		if joint != "" { // A password may have accents.
			t.end = skip(text, t.end, func(c byte) bool { return c >= 0x80 || isAlnum(c) })
		}
		// Only a sign or a shape shows a value plainly: " is " also joins "password is hashed",
		// and a space "password reset".
		token := t.in(text)
		plain := isValueShaped(token) || strings.ContainsAny(joint, ":=/")
		if !plain && (joint == "" || joint == " " && !r.labelled) || !mayBeSecret(token) || r.file.isName(token) {
			continue
		}
		if slices.ContainsFunc(near, func(l literal) bool {
			return l.candidate && l.text == token || plain && len(token) >= minWordBytes && strings.Contains(l.text[:min(len(l.text), maxValueBytes)], token)
		}) {
			found = append(found, t)
		}
		if checks++; checks == mostChecks {
			break
		}
	}
	return found
}

// introduction matches a name, and what joins it to a value in a sentence.
var introduction = lazy.Regexp(`(\w+)((?: is |:? \w+/| ?[:=(] ?| )['"\x60]?)$`)

// introducedBy returns what follows the credential's name that a text ends in, or "".
func introducedBy(before string) string {
	const reach = 40
	if before = before[max(0, len(before)-reach):]; strongestIn(before) == strong {
		if match := introduction().FindStringSubmatch(before); match != nil && strengthOf(match[1]) == strong {
			return match[2]
		}
	}
	return ""
}
