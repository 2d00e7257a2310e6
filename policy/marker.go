package policy

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/gating"
	"github.com/samefind/samefind/internal/lazy"
	"github.com/samefind/samefind/internal/lex"
	"github.com/samefind/samefind/taxonomy"
)

var (
	// opening is the punctuation that opens a comment, or continues one on a
	// new line. Quotes are not in it: they mark a mention.
	opening = lazy.Regexp(`^\s*(?:<!--|--\[=*\[|\{[-#]|\(\*|<#|[-/*#;%!]*<?)\s*`)
	// closing is the punctuation that ends a block comment.
	closing = lazy.Regexp(`\s*(?:\*+/|-->|\]=*\]|[-#]\}|\*\)|#>)$`)
	// directives are other tools' markers, which have to share a line's comment.
	directives = lazy.Regexp(`(?i)^(?:(?:no(?:qa|sec|lint|semgrep|sonar)\b|(?:type|pylint|pyright|pragma|fmt|lint|rubocop|phpcs|swiftlint):|(?:eslint|tslint|shellcheck|yamllint)\b|@ts-).*?\s(?:#|//)\s*)+$`)
)

// maxScopes bounds what each finding on a line is compared with.
const maxScopes = 100

var errCrowded = fmt.Errorf("one line has more than %d markers and scopes: write fewer", maxScopes)

// A marker is an [Ignore] as it was found in a file.
type marker struct {
	Ignore

	code  string // the covered line, less comments and white space
	fault error  // why it silences nothing, if it is malformed
	used  bool
}

// A scanner finds the markers of a file.
type scanner struct {
	keyword string
	rules   *taxonomy.Taxonomy
}

// scan returns the markers in a file's comments, in order.
func (s scanner) scan(path string, src []byte) []marker {
	if !bytes.Contains(src, []byte(s.keyword)) {
		return nil
	}
	comments := slices.DeleteFunc(lex.Regions(path, src), func(r lex.Region) bool { return r.Kind != lex.Comment })
	var (
		markers       []marker
		placed        int // how many markers have met their line of code
		start, number int
	)
	for line := range bytes.Lines(src) {
		number++
		var code []byte
		end := start + len(line)
		for len(comments) > 0 && comments[0].Start < end {
			from, to := max(comments[0].Start, start), min(comments[0].End, end)
			if m, ok := s.parse(string(src[from:to])); ok {
				m.Path, m.Line = path, number
				markers = append(markers, m)
			}
			code, start = append(code, src[start:from]...), to
			if comments[0].End > end {
				break
			}
			comments = comments[1:]
		}
		if placed < len(markers) {
			// JSX wraps a comment in braces, which are no code.
			if text := string(bytes.Join(bytes.Fields(append(code, src[start:end]...)), nil)); text != "" && text != "{}" {
				cover(markers[placed:], number, text)
				placed = len(markers)
			}
		}
		start = end
	}
	return markers
}

// cover sets markers on a line of code.
func cover(markers []marker, line int, code string) {
	scopes := 0
	for i := range markers {
		scopes += max(len(markers[i].Scopes), 1)
	}
	for i := range markers {
		if m := &markers[i]; scopes > maxScopes {
			m.fault = errCrowded
		} else {
			m.Covers, m.code = line, code
		}
	}
}

// parse reads one line of a comment. It reports false if the line is no attempt
// at a marker, as when prose mentions the keyword.
func (s scanner) parse(comment string) (marker, bool) {
	before, rest, found := strings.Cut(comment, s.keyword)
	if !found || strings.IndexFunc(rest, unicode.IsLetter) == 0 {
		return marker{}, false
	}
	if before = opening().ReplaceAllString(before, ""); before != "" && !directives().MatchString(before) {
		return marker{}, false
	}

	var m marker
	rest = strings.TrimSpace(rest)
	if bracketed, ok := strings.CutPrefix(rest, "["); ok {
		var list string
		list, rest, _ = strings.Cut(bracketed, "]")
		for scope := range strings.SplitSeq(list, ",") {
			m.Scopes = append(m.Scopes, strings.TrimSpace(scope))
		}
	}
	reason, hasColon := strings.CutPrefix(strings.TrimSpace(rest), ":")
	m.Reason = strings.TrimSpace(closing().ReplaceAllString(reason, ""))
	if !hasColon || m.Reason == "" {
		m.fault = fmt.Errorf(`write "%s: reason" or "%[1]s[rule, category.*]: reason"`, s.keyword)
	} else {
		m.fault = s.check(m.Scopes)
	}
	return m, true
}

func (s scanner) check(scopes []string) error {
	for _, scope := range scopes {
		if strings.ContainsFunc(scope, unicode.IsSpace) {
			return errors.New("separate the scopes with commas")
		}
		if err := s.rules.Check(taxonomy.Pattern(scope)); err != nil {
			return err
		}
	}
	return nil
}

// silences reports whether the marker's scopes take in the finding.
func (m *marker) silences(r *Ruling) bool {
	return len(m.Scopes) == 0 || slices.ContainsFunc(m.Scopes, func(scope string) bool {
		return finding.ParseSeverity(scope) == gating.Severity(r.Record.Severity) || r.report().hasRule(taxonomy.Pattern(scope))
	})
}
