// Package lazy puts off work that would otherwise slow the start of every program
// that imports samefind.
package lazy

import (
	"regexp"
	"sync"
)

// Regexp returns a function that compiles a constant expression at its first call.
func Regexp(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}
