package fingerprint

import (
	"slices"
	"strings"
)

// mentionsSecret reports whether text speaks of a secret that is written down,
// whatever its finding's label says. It errs towards yes: that only costs the
// stored record its words.
func mentionsSecret(text string) bool {
	text = strings.ToLower(text)
	has := func(phrases ...string) bool {
		return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(text, phrase) })
	}
	return has("secret", "passw", "passphrase", "credential", "token", "key") &&
		(has("hardcod", "hard-cod", "hard cod", "committed", "checked in", "embedded", "in source", "in the source", "in the repo", "in code",
			"detected", "leaked", "literal", "rotate", "environment variable") ||
			has("api key", "api_key", "api-key", "apikey", "access key", "private key", "secret key", "secret_key", "default password"))
}
