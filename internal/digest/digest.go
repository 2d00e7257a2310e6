// Package digest makes the SHA-256 hashes that are stored or shown as text.
package digest

import (
	"crypto/sha256"
	"encoding/hex"
)

// Full returns the 64 hexadecimal digits of the hash of parts that are joined with NUL.
func Full(parts ...string) string {
	return string(appendFull(make([]byte, 0, 2*sha256.Size), parts...))
}

// AppendStable appends a stable fingerprint, which fingerprint.Stable specifies.
func AppendStable(out []byte, path, rule, symbol string) []byte {
	return appendFull(out, "samefind/stable/v1", path, rule, symbol)
}

func appendFull(out []byte, parts ...string) []byte {
	joined := make([]byte, 0, 256)
	for i, part := range parts {
		if i > 0 {
			joined = append(joined, 0)
		}
		joined = append(joined, part...)
	}
	sum := sha256.Sum256(joined)
	return hex.AppendEncode(out, sum[:])
}

// Short returns the first 16 digits of [Full].
func Short(parts ...string) string { return Full(parts...)[:16] }
