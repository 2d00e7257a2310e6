package evolution_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/samefind/samefind/code"
	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/fingerprint"
)

func TestDedupe(t *testing.T) {
	model := func(findings ...finding.Finding) finding.Run { return finding.Run{Findings: findings} }
	linter := func(findings ...finding.Finding) finding.Run {
		return finding.Run{Deterministic: true, Findings: findings}
	}
	sql := func(line int, title string, body ...string) finding.Finding {
		return said("a.py", line, "sec.injection", title, body...)
	}
	severe := func(f finding.Finding) finding.Finding { f.Severity = finding.Blocker; return f }
	const first, second = "SQL injection in the order query", "The order query is open to SQL injection"
	for _, c := range []struct {
		reason string
		runs   []finding.Run
		want   [][]int
	}{
		{"the more severe survives", []finding.Run{model(sql(5, first, "More words."), severe(sql(5, second)))}, [][]int{{1, 0}}},
		{"then the longer body", []finding.Run{model(sql(5, first), sql(5, second, "Bind the order."))}, [][]int{{1, 0}}},
		{"a rewording one line off", []finding.Run{model(severe(sql(5, first)), sql(6, second))}, [][]int{{0, 1}}},
		{"one title twice, with no line", []finding.Run{model(severe(sql(0, first)), sql(0, first))}, [][]int{{0, 1}}},
		{"one title in other words", []finding.Run{model(severe(sql(0, "Refund lacks authorization")), sql(0, "Refund skips permissions"))}, [][]int{{0, 1}}},
		{"one title on two problems", []finding.Run{model(sql(0, "Potential bug", "The cursor leaks."), sql(0, "Potential bug", "Prices are floats."))}, [][]int{{0}, {1}}},
		{"one text on two lines is two findings", []finding.Run{model(sql(5, first), sql(6, first))}, [][]int{{0}, {1}}},
		{"two problems on one line", []finding.Run{model(sql(5, first), said("a.py", 5, "perf.io", "The order query runs in a loop"))}, [][]int{{0}, {1}}},
		{"two files", []finding.Run{model(sql(5, first), said("b.py", 5, "sec.injection", first))}, [][]int{{0}, {1}}},
		{"models need agree only loosely", []finding.Run{model(severe(sql(5, first))), model(sql(7, "The order reaches the query unescaped"))}, [][]int{{0, 1}}},
		{"two models each see two", []finding.Run{model(severe(sql(5, first)), severe(sql(6, first))), model(sql(6, second), sql(5, second))}, [][]int{{0, 3}, {1, 2}}},
		{"a linter's are never merged", []finding.Run{linter(sql(5, first), sql(5, first))}, [][]int{{0}, {1}}},
		{"but one may join a model's", []finding.Run{model(severe(sql(5, first))), linter(sql(5, "S608"), sql(5, "S609"))}, [][]int{{0, 1}, {2}}},
	} {
		var records []fingerprint.Record
		for _, run := range c.runs {
			records = append(records, fingerprint.Recorder{}.Records(run, code.Change{})...)
		}
		assert.Equal(t, c.want, evolution.Dedupe(c.runs, records), c.reason)
		assert.Equal(t, c.want, evolution.Dedupe(c.runs, nil), c.reason)
		assert.Equal(t, c.want, evolution.Dedupe(c.runs, records[:1]), c.reason)
	}
}
