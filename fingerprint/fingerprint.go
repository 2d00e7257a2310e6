// Package fingerprint turns a finding into the evidence that identifies it.
//
// [Of] returns a finding's three fingerprints. They are plain functions that can
// be redone in any language. Each breaks on some ordinary edit, and two bugs can
// share one, so none is an identity. A [Record] holds what they are made of and
// more, and is what package evolution matches.
package fingerprint

import (
	"cmp"
	"slices"
	"strings"

	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/digest"
	"github.com/samefind/samefind/internal/intake"
	"github.com/samefind/samefind/internal/wording"
)

// Fingerprints are the three hashes of one finding.
type Fingerprints struct {
	Stable   string // see [Stable]
	Content  string // see [Content]
	Fallback string // see [Recorder.FallbackKey]
}

// Of returns the fingerprints of a model's finding, under the built-in taxonomy
// and aliases. The symbol is the one around its line, as symbol.At gives it, or "".
func Of(f finding.Finding, symbol string) Fingerprints {
	var rc Recorder
	rule := rc.meaning(label{f.RuleID, f.Category}, false).rule
	return Fingerprints{Stable: Stable(intake.CleanPath(f.Path), rule, symbol), Content: Content(f), Fallback: rc.FallbackKey(f)}
}

// Stable returns the fingerprint that survives rewording, regrading and line
// shifts. The path must be clean. It is the output of
//
//	printf 'samefind/stable/v1\0%s\0%s\0%s' "$path" "$rule" "$symbol" | sha256sum
func Stable(path, ruleID, symbol string) string {
	return string(digest.AppendStable(nil, path, ruleID, symbol))
}

// Content returns the fingerprint for a finding that has no line: "finding:" and
// 32 hexadecimal digits of a SHA-256 over fields that are joined with NUL.
//
// If the producer gave an ID (ProducerID, or else RuleID), the fields are
// "samefind/content/v1", "id", that ID without surrounding space, and the clean
// path. Otherwise they are "samefind/content/v1", "text", the severity's name,
// the normalised category, the clean path in lower case, and the normalised
// title, or body if there is no title.
//
// To normalise a text, in order:
//
//  1. replace code between backticks, and http and https URLs, with a space;
//  2. drop ":line" and ":line:column" after a file's extension;
//  3. decompose it (NFKD), drop accents (category Mn) and lower its case;
//  4. drop quotation marks and backticks;
//  5. join its words with single spaces.
func Content(f finding.Finding) string {
	const version = "samefind/content/v1"
	path := intake.CleanPath(f.Path)
	if id := cmp.Or(strings.TrimSpace(f.ProducerID), strings.TrimSpace(f.RuleID)); id != "" {
		return "finding:" + digest.Full(version, "id", id, path)[:32]
	}
	text := cmp.Or(strings.TrimSpace(f.Title), f.Body)
	return "finding:" + digest.Full(version, "text", f.Severity.String(), wording.Normalize(f.Category), strings.ToLower(path), wording.Normalize(text))[:32]
}

// FallbackKey returns a readable key that survives small rewordings:
// "v1|severity|path|tokens". The path is clean and in lower case. The tokens are
// the first 18 distinct ones of the title, the body and the last two segments of
// the path, sorted and joined with spaces.
//
// A token is a run of letters and digits, in the text as [Content] normalises it, that is
// not a number, a single letter or a filler word such as "the". It is replaced by its alias
// or, failing that, by its Snowball English stem or that stem's alias.
func (rc Recorder) FallbackKey(f finding.Finding) string {
	const maxTokens = 18
	path := strings.ToLower(intake.CleanPath(f.Path))
	segments := strings.Split(path, "/")
	tokens := wording.Aliases(rc.Aliases).Tokens(f.Title + "\n" + f.Body + "\n" + strings.Join(segments[max(0, len(segments)-2):], " "))
	tokens = tokens[:min(len(tokens), maxTokens)]
	slices.Sort(tokens)
	return "v1|" + f.Severity.String() + "|" + path + "|" + strings.Join(tokens, " ")
}
