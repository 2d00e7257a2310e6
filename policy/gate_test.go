package policy_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/samefind/samefind/baseline"
	"github.com/samefind/samefind/code"
	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/fingerprint"
	"github.com/samefind/samefind/internal/gating"
	"github.com/samefind/samefind/policy"
)

type files map[string]string

func (f files) tree() *code.Tree {
	contents := map[string]code.Content{}
	for path, text := range f {
		contents[path] = code.Content{Presence: code.Present, Data: []byte(text)}
	}
	return code.NewTree(contents, nil)
}

func found(path string, line int, rule string, severity finding.Severity) finding.Finding {
	return finding.Finding{Location: finding.Location{Path: path, Line: line}, RuleID: rule, Severity: severity, Title: "breaks " + rule}
}

func lint(findings ...finding.Finding) finding.Run {
	return finding.Run{Producer: "lint", Deterministic: true, Findings: findings}
}

func classify(run finding.Run, c code.Change) []evolution.Entry {
	observed := evolution.Observe(finding.Review{Runs: []finding.Run{run}}, fingerprint.Recorder{}, c)
	return evolution.Follow(evolution.History{}, observed, c).Classify(evolution.Facts{}).Entries
}

func decide(gate policy.Gate, run finding.Run, src files) policy.Result {
	c := code.Change{After: src.tree()}
	return gate.Decide([]finding.Run{run}, classify(run, c), c)
}

// states returns the states in the order of the run's findings.
func states(result policy.Result) []policy.State {
	all := make([]policy.State, len(result.Rulings))
	for _, r := range result.Rulings {
		all[r.Current[0]] = r.State
	}
	return all
}

func notices(result policy.Result) (all []string) {
	for _, n := range result.Notices {
		all = append(all, fmt.Sprintf("%s: %s", n.Location, n.Message))
	}
	return all
}

func TestPolicy(t *testing.T) {
	var (
		blocker  = found("api/a.go", 1, "sec.injection", finding.Blocker)
		high     = found("api/a.go", 2, "H1", finding.High)
		unknown  = found("api/a.go", 3, "U1", finding.Unknown)
		medium   = found("api/a.go", 4, "M1", finding.Medium)
		low      = found("api/a.go", 5, "sec.weak", finding.Low)
		vendored = found("vendor/x/b.go", 1, "H1", finding.High)
	)
	tests := []struct {
		reason, policy string
		run            finding.Run
		violations     []string
		allowed        int
	}{
		{"by default medium and low pass", "", lint(medium, low), nil, 0},
		{"by default blocker and high do not", "", lint(blocker, high, medium), []string{"thresholds.blocker 1", "thresholds.high 1"}, 0},
		{"setting one threshold keeps the others", "thresholds: {low: 5}", lint(high), []string{"thresholds.high 1"}, 0},
		{"unknown counts as high", "thresholds: {high: 1}", lint(high, unknown), []string{"thresholds.high 2"}, 0},
		{"a threshold may be reached", "thresholds: {high: 2}", lint(high, unknown), nil, 0},
		{"a threshold is for its exact severity", "thresholds: {high: null, medium: 0}", lint(high, low), nil, 0},
		{"the total counts every severity", "total: 1", lint(medium, low), []string{"total 2"}, 0},
		{"one denied finding closes the gate", "rules: {deny: [sec.*]}", lint(medium, low), []string{"rules.deny 1"}, 0},
		{"allowed findings count toward nothing", "{total: 0, rules: {allow: [h1]}}", lint(high), nil, 1},
		{"deny beats allow", "rules: {deny: [sec.*], allow: [sec.*]}", lint(low), []string{"rules.deny 1"}, 0},
		{"a denied rule beats an allowed path", "{rules: {deny: [M1]}, paths: {allow: ['**']}}", lint(medium, high), []string{"rules.deny 1"}, 1},
		{"a denied path", "paths: {deny: ['api/*.go']}", lint(low), []string{"paths.deny 1"}, 0},
		{"a directory takes in all under it", "paths: {allow: [vendor]}", lint(high, vendored), []string{"thresholds.high 1"}, 1},
		{"a glob starts at the root", "paths: {allow: ['*.go', x]}", lint(vendored), []string{"thresholds.high 1"}, 0},
		{"no glob selects a finding with no file", "paths: {allow: ['**']}", lint(found("", 0, "H1", finding.High)), []string{"thresholds.high 1"}, 0},
		{"a model's label is mapped first", "rules: {deny: [sec.injection]}", finding.Run{Findings: []finding.Finding{found("a.go", 1, "CWE-89", finding.Low)}}, []string{"rules.deny 1"}, 0},
		{"a label that maps to nothing can be named", "rules: {allow: [zq7]}", finding.Run{Findings: []finding.Finding{found("a.go", 1, "zq7", finding.High)}}, nil, 1},
	}
	for _, test := range tests {
		t.Run(test.reason, func(t *testing.T) {
			p, err := policy.Parse("p.yml", []byte(test.policy), nil)
			require.NoError(t, err)
			result := decide(policy.Gate{Policy: p}, test.run, nil)

			var violations []string
			var counted, blocking, allowed int
			for _, v := range result.Violations {
				violations, counted = append(violations, fmt.Sprint(v.Key, " ", v.Count)), counted+v.Count
			}
			for _, r := range result.Rulings {
				assert.NotEmpty(t, r.Why)
				if r.Blocking {
					blocking++
				} else if r.State == policy.Allowed {
					allowed++
				}
			}
			assert.Equal(t, test.violations, violations)
			assert.Equal(t, test.violations == nil, result.Passed)
			assert.Equal(t, counted, blocking)
			assert.Equal(t, test.allowed, allowed)
		})
	}
}

func TestADuplicateUnderAnotherLabelDoesNotOpenTheGate(t *testing.T) {
	denied := finding.Finding{Location: finding.Location{Path: "a.py", Line: 2}, RuleID: "CWE-94", Severity: finding.High, Title: "eval runs untrusted input"}
	survivor := denied
	survivor.RuleID, survivor.Body = "test.flaky", "The input is untrusted."
	for file, want := range map[string]string{
		"{thresholds: {high: null}, rules: {deny: [sec.*]}}": "active: rules.deny has sec.*",
		"rules: {allow: [test.*]}":                           "active: " + gating.NotExempt,
		"rules: {allow: [sec.*, test.*]}":                    "allowed: rules.allow has test.*",
	} {
		p, err := policy.Parse("p.yml", []byte(file), nil)
		require.NoError(t, err)
		rulings := decide(policy.Gate{Policy: p}, finding.Run{Findings: []finding.Finding{denied, survivor}}, nil).Rulings
		require.Len(t, rulings, 1)
		assert.Equal(t, want, fmt.Sprint(rulings[0].State, ": ", rulings[0].Why), file)
	}
}

func TestALintersPathThatLeadsNowhereIsNoticed(t *testing.T) {
	run := lint(found("a.go", 1, "R1", finding.Low), found("a.go", 2, "R1", finding.Low))
	c := code.Change{After: code.NewTree(map[string]code.Content{"a.go": {Presence: code.Absent}}, nil)}
	result := policy.Gate{}.Decide([]finding.Run{run}, classify(run, c), c)
	require.Len(t, result.Notices, 1)
	assert.Contains(t, notices(result)[0], "a.go:1: the reviewed code has no such file")
}

func TestALineTakesAHundredMarkers(t *testing.T) {
	for n, want := range map[int]policy.State{100: policy.Ignored, 101: policy.Active} {
		src := strings.Repeat("// samefind-ignore: why\n", n) + "a()\n"
		result := decide(policy.Gate{}, lint(found("a.go", n+1, "R1", finding.High)), files{"a.go": src})
		assert.Equal(t, []policy.State{want}, states(result))
		assert.Equal(t, want == policy.Active, len(result.Notices) > 0)
	}
}

func TestIncompleteRunNeverPasses(t *testing.T) {
	result := decide(policy.Gate{}, finding.Run{Producer: "bot", Incomplete: "timed out"}, files{"a.go": "a() // samefind-ignore: why"})
	assert.False(t, result.Passed)
	assert.Equal(t, []string{"bot: timed out"}, result.Incomplete)
	assert.Empty(t, result.Notices, "it cannot show that a marker is unused")
}

func TestCarriedFindingsCountAndResolvedOnesDoNot(t *testing.T) {
	entries := classify(lint(found("a.go", 1, "R1", finding.High), found("a.go", 2, "R2", finding.High), found("a.go", 3, "R3", finding.High)), code.Change{})
	entries[0].Status, entries[1].Status, entries[2].Status = evolution.Resolved, evolution.Unresolved, evolution.Unresolved
	result := policy.Gate{}.Decide(nil, entries, code.Change{After: files{"a.go": "a()\nb()\nc() // samefind-ignore: why"}.tree()})
	assert.Equal(t, []policy.State{"", policy.Active, policy.Ignored}, states(result))
	assert.Equal(t, []policy.Violation{{Key: "thresholds.high", Count: 1, Message: "1 high finding, and the limit is 0"}}, result.Violations)
}

func TestMarkerSilencesOnlyItsOwnLine(t *testing.T) {
	deleted, spanning := found("a.go", 2, "R2", finding.High), found("a.go", 1, "R3", finding.High)
	deleted.Side, spanning.EndLine = finding.OldSide, 3
	result := decide(policy.Gate{},
		lint(found("a.go", 2, "R1", finding.High), found("a.go", 3, "R1", finding.High), found("b.go", 2, "R1", finding.High),
			found("b.go", 3, "R1", finding.High), found("a.go", 0, "R1", finding.High), deleted, spanning),
		files{"a.go": "a()\nb() // samefind-ignore: checked above\nc()\n// samefind-ignore: at the end\n", "b.go": "d()\ne()\nf()\n"})

	assert.Equal(t, []policy.State{"ignored", "active", "active", "active", "active", "active", "active"}, states(result))
	assert.Equal(t, []string{"a.go:4: unused ignore marker: no finding starts on the line that it covers"}, notices(result))
}

func TestMarkerScopes(t *testing.T) {
	tests := []struct {
		scopes string
		want   policy.State
		notice string
	}{
		{"[sec.injection]", policy.Ignored, ""},
		{"[perf.*, SEC.*]", policy.Ignored, ""},
		{"[high]", policy.Ignored, ""},
		{"[blocker]", policy.Active, "unused"},
		{"[perf.*]", policy.Active, "unused"},
		{"[sce.injection]", policy.Active, "no finding of [sce.injection]"},
		{"[sec.injection, sec.injecton]", policy.Active, `malformed ignore marker, which silences nothing: "sec.injecton"`},
	}
	for _, test := range tests {
		result := decide(policy.Gate{}, lint(found("a.go", 2, "sec.injection", finding.High)), files{"a.go": "// samefind-ignore" + test.scopes + ": why\na()\n"})
		assert.Equal(t, []policy.State{test.want}, states(result), test.scopes)
		if test.notice == "" {
			assert.Empty(t, result.Notices, test.scopes)
		} else if assert.Len(t, result.Notices, 1, test.scopes) {
			assert.Contains(t, result.Notices[0].Message, test.notice)
		}
	}
}

func TestKeywordReplacesTheDefault(t *testing.T) {
	result := decide(policy.Gate{Policy: policy.Policy{Keyword: "review-ok"}},
		lint(found("a.go", 1, "R1", finding.High), found("a.go", 2, "R1", finding.High)),
		files{"a.go": "a() // review-ok: why\nb() // samefind-ignore: why\n"})
	assert.Equal(t, []policy.State{policy.Ignored, policy.Active}, states(result))
}

func TestMarkerOutsideTheCoverageIsNotUnused(t *testing.T) {
	run := lint()
	run.Covered = []finding.Location{{Path: "a.go", Line: 2}}
	result := decide(policy.Gate{}, run, files{"a.go": "a() // samefind-ignore: one\nb() // samefind-ignore: two\n"})
	require.Len(t, result.Notices, 1)
	assert.Equal(t, 2, result.Notices[0].Line)
}

func TestAddedIgnores(t *testing.T) {
	const base = "a() // samefind-ignore[R1]: why\nb()\n"
	tests := []struct {
		reason, head string
		lines        []int
	}{
		{"shifted, and put on its own line", "\n// samefind-ignore[R1]: why\n\ta( )\nb()\n", nil},
		{"moved to other code", "a()\nb() // samefind-ignore[R1]: why\n", []int{2}},
		{"widened", "a() // samefind-ignore: why\n", []int{1}},
		{"copied", base + base, []int{3}},
		{"malformed", base + "c() // samefind-ignore\n", nil},
	}
	for _, test := range tests {
		c := code.Change{Before: files{"a.go": base}.tree(), After: files{"a.go": test.head, "unchanged.go": base}.tree()}
		var lines []int
		for _, added := range (policy.Gate{}).Decide(nil, nil, c).AddedIgnores {
			lines = append(lines, added.Line)
		}
		assert.Equal(t, test.lines, lines, test.reason)
	}
}

func TestBaselineComesBeforeMarkersAndPolicy(t *testing.T) {
	src := files{"a.go": "a() // samefind-ignore: why\nb() // samefind-ignore: why\nc()\n"}
	kept, gone := found("a.go", 1, "R1", finding.High), found("a.go", 3, "R2", finding.High)
	accepted, _ := baseline.Baseline{}.Accept(classify(lint(kept, gone), code.Change{After: src.tree()}), baseline.Terms{}, baseline.Date{})
	gate := policy.Gate{Baseline: accepted, Policy: policy.Policy{Deny: policy.Selector{Paths: []string{"**"}}}}

	run := lint(kept, found("a.go", 2, "R3", finding.High))
	result := decide(gate, run, src)
	assert.True(t, result.Passed)
	assert.Equal(t, []policy.State{policy.Baselined, policy.Ignored}, states(result))
	assert.Equal(t, []string{`a.go:3: a stale baseline entry matches no finding: if the run is a full one, prune with "samefind baseline --prune"`}, notices(result))

	run.Producer = "other"
	assert.Empty(t, decide(gate, run, src).Notices, "another producer's silence shows nothing")
}

func TestRegradeThatTheBaselineAbsorbsIsNoticed(t *testing.T) {
	run := finding.Run{Findings: []finding.Finding{found("a.go", 1, "sec.injection", finding.Medium)}}
	accepted, _ := baseline.Baseline{}.Accept(classify(run, code.Change{}), baseline.Terms{}, baseline.Date{})
	run.Findings[0].Severity = finding.High

	result := decide(policy.Gate{Baseline: accepted}, run, nil)
	assert.True(t, result.Passed)
	assert.Equal(t, []string{"a.go:1: the baseline accepts this finding as medium, and it is now high"}, notices(result))
}
