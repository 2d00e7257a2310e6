package forgeapi

import (
	"cmp"
	"slices"
	"strings"

	"github.com/samefind/samefind/thread"
)

// Describe returns the description of the commit status that stands for a check.
// It ends in the external ID, and fits GitHub's 140 characters.
func Describe(check thread.Check) string {
	if check.ExternalID == "" {
		return check.Title
	}
	return check.Title + " [" + check.ExternalID + "]"
}

// States holds a forge's word for each state of a check.
type States map[thread.CheckState]string

// Check reads a commit status. A state that we never set, such as "pending",
// comes back empty.
func (s States) Check(name, state, description string) thread.Check {
	check := thread.Check{Name: name, Title: description, State: s.Read(state)}
	if open := strings.LastIndex(description, "["); open >= 0 && strings.HasSuffix(description, "]") {
		check.Title, check.ExternalID = strings.TrimSpace(description[:open]), description[open+1:len(description)-1]
	}
	return check
}

// Read returns the state that a word stands for: Failed, if Errored shares it.
func (s States) Read(word string) thread.CheckState {
	for _, state := range []thread.CheckState{thread.Passed, thread.Failed, thread.Errored} {
		if s[state] == word {
			return state
		}
	}
	return ""
}

// NewestFirst sorts items by falling ID, and returns them.
func NewestFirst[T any](items []T, id func(T) int64) []T {
	slices.SortFunc(items, func(a, b T) int { return cmp.Compare(id(b), id(a)) })
	return items
}

// FirstOfEachName drops from checks, which are newest first, those that were replaced.
func FirstOfEachName(checks []thread.Check) []thread.Check {
	seen := make(map[string]bool)
	return slices.DeleteFunc(checks, func(check thread.Check) bool {
		replaced := seen[check.Name]
		seen[check.Name] = true
		return replaced
	})
}
