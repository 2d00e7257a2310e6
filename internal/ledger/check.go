package ledger

import (
	"errors"
	"fmt"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/samefind/samefind/provider"
)

// CheckKeys refuses keys that some store could not keep apart from others.
func CheckKeys(keys ...string) error {
	for _, key := range keys {
		if key == "" || len(key) > provider.MaxKeyBytes || !utf8.ValidString(key) || strings.Contains(key, "\x00") {
			return fmt.Errorf("bad store key %.40q: use 1 to %d bytes of UTF-8 without NUL", key, provider.MaxKeyBytes)
		}
	}
	return nil
}

// Milliseconds returns the life of a lease in the unit that stores keep.
func Milliseconds(ttl time.Duration) (int64, error) {
	if ttl <= 0 {
		return 0, fmt.Errorf("a lease cannot last for %s: give it a positive time", ttl)
	}
	return max(ttl.Milliseconds(), 1), nil
}

// IgnoreLost returns err unless it only says that a lease is lost.
func IgnoreLost(err error) error {
	if errors.Is(err, provider.ErrLeaseLost) {
		return nil
	}
	return err
}
