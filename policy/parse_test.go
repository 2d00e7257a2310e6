package policy_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/limit"
	"github.com/samefind/samefind/policy"
	"github.com/samefind/samefind/taxonomy"
)

const fullPolicy = `version: 1
thresholds:
  critical: 0
  High: &few 2
  medium: *few
  low: null
total: 20
rules:
  deny: [sec.*]
  allow:
    - test.flaky
    - E501
paths:
  deny: [/auth]
  allow: [./vendor/, '**\*_test.go']
ignore_keyword: review-ok
`

func TestParseReadsEveryKeyHoweverTheFileWasSaved(t *testing.T) {
	want := policy.Policy{
		Thresholds: map[finding.Severity]int{finding.Blocker: 0, finding.High: 2, finding.Medium: 2, finding.Low: policy.NoLimit},
		Total:      new(20),
		Deny:       policy.Selector{Rules: []taxonomy.Pattern{"sec.*"}, Paths: []string{"auth"}},
		Allow:      policy.Selector{Rules: []taxonomy.Pattern{"test.flaky", "E501"}, Paths: []string{"vendor", "**/*_test.go"}},
		Keyword:    "review-ok",
	}
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(fullPolicy)
	require.NoError(t, err)
	for reason, file := range map[string]string{
		"clean":           fullPolicy,
		"byte order mark": "\uFEFF" + fullPolicy,
		"UTF-16":          utf16,
		"CRLF":            strings.ReplaceAll(fullPolicy, "\n", "\r\n"),
		"blank lines":     "\n" + strings.ReplaceAll(fullPolicy, "\n", "\n\n"),
		"document marks":  "---\n" + fullPolicy + "---\n",
	} {
		got, err := policy.Parse("policy.yml", []byte(file), nil)
		assert.NoError(t, err, reason)
		assert.Equal(t, want, got, reason)
	}
}

func TestParseGivesTheDefaultForAFileThatSetsNothing(t *testing.T) {
	for _, file := range []string{"", "# later\n", "version: 1\n", "version: 1\nrules:\ntotal: null\n"} {
		got, err := policy.Parse("policy.yml", []byte(file), nil)
		assert.NoError(t, err, file)
		assert.Zero(t, got, file)
	}
}

func TestParseReportsEveryFaultAtItsPlace(t *testing.T) {
	_, err := policy.Parse("p.yml", []byte(`version: 2
treshold: {}
thresholds:
  hihg: 1
  low: -1
  blocker: 0
  critical: 1.5
rules:
  deny: [sec.injecton, "*", {a: b}]
  allow: sec.*
  block: []
paths:
  allow: ["src/[a", ../other]
total: 1
total: 2
ignore_keyword: two words
---
total: 3
`), nil)
	require.Error(t, err)
	want := []string{
		`1:10: version "2" is unknown`,
		`2:1: unknown key "treshold"`,
		`4:3: unknown severity "hihg"`,
		`5:8: not a limit`,
		`7:3: "critical" means blocker`,
		`7:13: not a limit`,
		`9:10: "sec.injecton" names no rule`,
		`9:24: "*" is not a rule pattern`,
		`9:29: not a pattern`,
		`10:10: not a list`,
		`11:3: unknown key "block"`,
		`13:11: "src/[a" is not a glob`,
		`13:21: "../other" is not a glob`,
		`15:1: "total" is set on line 14`,
		`16:17: "two words" cannot start a marker`,
		`18:1: a second document`,
	}
	faults := strings.Split(err.Error(), "\n")
	require.Len(t, faults, len(want), err)
	for i, fault := range faults {
		assert.Contains(t, fault, "p.yml:"+want[i])
	}
}

func TestParseRefuses(t *testing.T) {
	var bomb strings.Builder
	bomb.WriteString("rules:\n  allow:\n    - &a0 [x, x]\n")
	for i := 1; i < 64; i++ {
		fmt.Fprintf(&bomb, "    - &a%d [*a%d, *a%[2]d]\n", i, i-1)
	}
	tests := []struct{ reason, file, want string }{
		{"broken YAML", "version: 1\nrules: [a\n", "p.yml:3:1: "},
		{"a list at the top", "- a\n", "p.yml:1:1: not a mapping"},
		{"an alias bomb", bomb.String(), "p.yml:3:7: not a pattern"},
		{"an alias to itself", "rules: &r\n  allow: *r\n", "not a list"},
		{"a merge key, which could hide a limit", "<<: {total: 1}\n", `unknown key "<<"`},
		{"deep flow nesting", strings.Repeat("[", 500_000), "depth"},
		{"deep block nesting", strings.Repeat("- ", 250_000), "depth"},
		{"a glob without quotes", "paths:\n  allow:\n    - **/a.go", "quote a value that starts with *"},
		{"a negated glob, which would exclude nothing", `paths: {allow: ["**", "!auth"]}`, "cannot be negated"},
		{"a glob that takes for ever to match", `paths: {allow: ["` + strings.Repeat("{,}", 40) + `x"]}`, "too many alternatives"},
		{"a huge file", strings.Repeat("#", limit.PolicyBytes+1), "at most 1 MiB"},
	}
	for _, test := range tests {
		_, err := policy.Parse("p.yml", []byte(test.file), nil)
		assert.ErrorContains(t, err, test.want, test.reason)
	}
}

func TestParseChecksPatternsAgainstTheHostsTaxonomy(t *testing.T) {
	rules, err := taxonomy.New([]taxonomy.Rule{{ID: "house.naming", Description: "Names"}})
	require.NoError(t, err)
	_, err = policy.Parse("p.yml", []byte("rules: {deny: [house.naming, house.nameing]}"), rules)
	assert.ErrorContains(t, err, `p.yml:1:30: "house.nameing" names no rule`)
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(fullPolicy))
	f.Fuzz(func(t *testing.T, data []byte) {
		if got, err := policy.Parse("p.yml", data, nil); err != nil {
			assert.Zero(t, got)
			assert.True(t, strings.HasPrefix(err.Error(), "p.yml:"), err)
		}
	})
}
