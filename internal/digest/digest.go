// Package digest makes the SHA-256 hashes that are stored or shown as text.
package digest

import (
	"crypto/sha256"
	"encoding/hex"
	"strings"
)

// Full returns the 64 hexadecimal digits of the hash of parts that are joined with NUL.
func Full(parts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return hex.EncodeToString(sum[:])
}

// Short returns the first 16 digits of [Full].
func Short(parts ...string) string { return Full(parts...)[:16] }
