package fingerprint

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

var secretPhrase = sync.OnceValue(func() *regexp.Regexp {
	const (
		thing   = `(secret|passw|passphrase|credential|token|\bkeys?\b|_key|apikey)`
		written = `(hard.?cod|commit+ed|checked.in|embedded|inlined?\b|in (the )?(source|repo|code)|detected|leaked|exposed in (the )?(source|repo|code))`
		between = `[^\n]{0,50}`
	)
	return regexp.MustCompile(written + between + thing + `|` + thing + between + written +
		`|(api|access|private|secret|signing).?key|(default|plain.?text) (admin )?(passw|credential)` +
		`|(secret|passw\w*|token)['"]? ?(=|:|is)? ?['"` + "`" + `]`)
})

// secretShape matches the well-known forms of keys and tokens.
var secretShape = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\b(akia[0-9a-z]{12}|gh[pousr]_\w{12}|glpat-|sk[-_][\w-]{12}|xox[abp]-|eyj[\w-]{12})|://\w+:[^\s@/]+@`)
})

// mentionsSecret reports whether text speaks of a secret that is written down,
// whatever its finding's label says. It errs towards yes: that only costs the
// stored record its words.
func mentionsSecret(text string) bool {
	text = strings.ToLower(text[:min(len(text), maxProseBytes)])
	// Most text holds none of these, and is spared the slow expressions.
	has := func(parts ...string) bool {
		return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
	}
	return has("secret", "passw", "passphrase", "credential", "token", "key") && secretPhrase().MatchString(text) ||
		has("akia", "ghp_", "gho_", "ghs_", "ghu_", "glpat-", "sk-", "sk_", "xox", "eyj", "@") && secretShape().MatchString(text)
}

// withheld returns the wording with only the words of its labels.
func (w Wording) withheld() Wording {
	w.words = slices.DeleteFunc(slices.Clone(w.words), func(x word) bool { return x&passageBits != 0 })
	w.passages = nil
	return w
}
