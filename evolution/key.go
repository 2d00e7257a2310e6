package evolution

import (
	"fmt"

	"github.com/samefind/samefind/internal/digest"
)

// A ReviewKey holds what tells one review from another. Any field may be empty.
type ReviewKey struct {
	PullRequest string
	Publisher   string
	Base, Head  string
	// Variant tells apart reviews that should each count, though all else is equal.
	Variant string
}

// String returns the key: 16 hexadecimal digits of a hash of the fields.
func (k ReviewKey) String() string {
	return digest.Short(fmt.Sprintf("samefind/review/v1 %q %q %q %q %q", k.PullRequest, k.Publisher, k.Base, k.Head, k.Variant))
}
