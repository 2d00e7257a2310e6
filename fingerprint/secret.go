package fingerprint

import (
	"regexp"
	"slices"
	"strings"
)

var (
	// secretShape matches the well-known forms of keys and tokens.
	secretShape = regexp.MustCompile(`\b(akia[0-9a-z]{12}|gh[pousr]_\w{12}|glpat-|sk[-_][\w-]{12}|xox[abp]-|eyj[\w-]{12})|://\w+:[^\s@/]+@`)
	// quotedValue matches what follows a word like "password" when its value is given.
	quotedValue = regexp.MustCompile("^(ord|d)?['\"`]?( | ?[=:] ?| is )['\"`]")
)

// mentionsSecret reports whether text speaks of a secret that is written down,
// whatever its finding's label says. It errs towards yes: that only costs the
// stored record its words.
func mentionsSecret(text string) bool {
	const maxBytes = 16 << 10
	text = strings.ToLower(text[:min(len(text), maxBytes)])
	for _, thing := range [...]string{"secret", "passw", "passphrase", "credential", "token", "key"} {
		for at := strings.Index(text, thing); at >= 0; {
			end := at + len(thing)
			if isWrittenDown(text[:at], thing, text[end:]) {
				return true
			}
			if at = strings.Index(text[end:], thing); at >= 0 {
				at += end
			}
		}
	}
	return containsAny(text, "akia", "ghp_", "gho_", "ghs_", "ghu_", "ghr_", "glpat-", "sk-", "sk_", "xox", "eyj", "@") && secretShape.MatchString(text)
}

// isWrittenDown reports whether the words around a thing say that its value is known.
func isWrittenDown(before, thing, after string) bool {
	const reach = 64
	before, after = before[max(0, len(before)-reach):], after[:min(len(after), reach)]
	kind := strings.TrimRight(before, " _-")
	is := func(kinds ...string) bool {
		return slices.ContainsFunc(kinds, func(k string) bool { return strings.HasSuffix(kind, k) })
	}
	switch {
	case thing == "key" && is("api", "access", "private", "secret", "signing"):
		return true
	case thing == "key" && (strings.HasPrefix(after, "word") || strings.HasPrefix(after, "error")):
		return false
	case thing != "key" && (quotedValue.MatchString(after) || thing != "token" && is("default", "admin", "plaintext", "plain text")):
		return true
	}
	return containsAny(before+" "+after, "hardcod", "hard-cod", "hard cod", "committed", "checked in", "embedded", "inlined",
		"in source", "in the source", "in the repo", "in code", "in the code", "detected", "leaked")
}

func containsAny(text string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}
