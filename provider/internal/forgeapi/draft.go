package forgeapi

import (
	"errors"
	"strings"
)

// CheckLeftover returns nil if a pending review with these texts may be
// discarded: a write that broke off left it, and it holds nothing that a person
// who shares the account has typed.
func CheckLeftover(texts []string) error {
	for _, text := range texts {
		if text != "" && !strings.Contains(text, "<!-- samefind") {
			return errors.New("the token's account has a pending review on this pull request: submit or discard it, or give the bot an account of its own")
		}
	}
	return nil
}
