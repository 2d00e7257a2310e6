// Package digest makes the SHA-256 hashes that are stored or shown as text.
package digest

import (
	"crypto/sha256"
	"encoding/hex"
)

// Full returns the 64 hexadecimal digits of the hash of parts that are joined with NUL.
func Full(parts ...string) string {
	joined := make([]byte, 0, 256)
	for i, part := range parts {
		if i > 0 {
			joined = append(joined, 0)
		}
		joined = append(joined, part...)
	}
	sum := sha256.Sum256(joined)
	return string(hex.AppendEncode(joined[:0], sum[:]))
}

// Short returns the first 16 digits of [Full].
func Short(parts ...string) string { return Full(parts...)[:16] }
