package baseline_test

import (
	"fmt"
	"time"

	"github.com/samefind/samefind/baseline"
	"github.com/samefind/samefind/code"
	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/fingerprint"
)

// Accept one finding, and see it absorbed when it comes back lower down, beside a new one.
func Example() {
	unused := func(name string, line int) finding.Finding {
		return finding.Finding{Location: finding.Location{Path: "app.py", Line: line}, RuleID: "F401", Title: "`" + name + "` imported but unused"}
	}
	first := finding.Run{Producer: "ruff", Deterministic: true, Findings: []finding.Finding{unused("sys", 1)}}
	later := finding.Run{Producer: "ruff", Deterministic: true, Findings: []finding.Finding{unused("os", 1), unused("sys", 2)}}
	today := baseline.DateOf(time.Now())

	var accepted baseline.Baseline
	observed := evolution.Observe(finding.Review{Runs: []finding.Run{first}}, fingerprint.Recorder{}, code.Change{})
	classified := evolution.Follow(accepted.History(), observed, code.Change{}).Classify(evolution.Facts{})
	accepted, _ = accepted.Accept(classified.Entries, baseline.Terms{Reason: "plugins need it"}, today)

	for i, match := range accepted.Apply(fingerprint.Recorder{}.Records(later, code.Change{}), nil, today) {
		fmt.Println(later.Findings[i].Title, match.Absorbed)
	}
	// Output:
	// `os` imported but unused false
	// `sys` imported but unused true
}
