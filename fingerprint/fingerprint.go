// Package fingerprint turns a finding into the evidence that identifies it.
//
// The three fingerprints, [Stable], [Content] and [Recorder.FallbackKey], are
// plain functions that can be redone in any language. Each breaks on some
// ordinary edit, and two bugs can share one, so none is an identity. A [Record]
// holds what they are made of and more, and is what package evolution matches.
package fingerprint

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"

	"github.com/samefind/samefind/finding"
)

// Stable returns the fingerprint that survives rewording, regrading and line
// shifts. The path must be clean. It is the output of
//
//	printf 'samefind/stable/v1\0%s\0%s\0%s' "$path" "$rule" "$symbol" | sha256sum
func Stable(path, ruleID, symbol string) string {
	return digest("samefind/stable/v1", path, ruleID, symbol)
}

// Content returns the fingerprint for a finding that has no line: "finding:" and
// 32 hexadecimal digits of a SHA-256 over fields that are joined with NUL.
//
// If the producer gave an ID (Fingerprint, or else RuleID), the fields are
// "samefind/content/v1", "id", that ID without surrounding space, and the clean
// path. Otherwise they are "samefind/content/v1", "text", the severity's name,
// the normalised category, the clean path in lower case, and the normalised
// title, or body if there is no title. See [Normalize].
func Content(f finding.Finding) string {
	const version = "samefind/content/v1"
	path := f.Clean("").Path
	if id := cmp.Or(strings.TrimSpace(f.Fingerprint), strings.TrimSpace(f.RuleID)); id != "" {
		return "finding:" + digest(version, "id", id, path)[:32]
	}
	text := cmp.Or(strings.TrimSpace(f.Title), f.Body)
	return "finding:" + digest(version, "text", f.Severity.String(), Normalize(f.Category), strings.ToLower(path), Normalize(text))[:32]
}

// FallbackKey returns a readable key that survives small rewordings:
// "v1|severity|path|tokens". The path is clean and in lower case. The tokens are
// the first 18 distinct ones of the title, the body and the last two segments of
// the path, sorted and joined with spaces. See [Recorder.Tokens].
func (rc Recorder) FallbackKey(f finding.Finding) string {
	const maxTokens = 18
	path := strings.ToLower(f.Clean("").Path)
	segments := strings.Split(path, "/")
	tokens := rc.Tokens(f.Title + "\n" + f.Body + "\n" + strings.Join(segments[max(0, len(segments)-2):], " "))
	tokens = tokens[:min(len(tokens), maxTokens)]
	slices.Sort(tokens)
	return "v1|" + f.Severity.String() + "|" + path + "|" + strings.Join(tokens, " ")
}

func digest(fields ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(fields, "\x00")))
	return hex.EncodeToString(sum[:])
}
