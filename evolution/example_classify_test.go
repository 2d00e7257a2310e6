package evolution_test

import (
	"fmt"

	"github.com/samefind/samefind/code"
	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/fingerprint"
)

// A model reports a blocker, and approves when it is rerun on the same head.
func ExampleReconcile() {
	classify := func(history evolution.History, review finding.Review) evolution.Result {
		observed := evolution.Observe(review, fingerprint.Recorder{}, code.Change{})
		return evolution.Follow(history, observed, code.Change{}).Classify(evolution.Facts{})
	}
	first := classify(evolution.History{}, finding.Review{Runs: []finding.Run{{
		Head:     "9f2c",
		Findings: []finding.Finding{{Severity: finding.Blocker, Title: "Any user can delete any cart"}},
	}}})

	rerun := finding.Review{Runs: []finding.Run{{Head: "9f2c"}}, Verdict: finding.LooksGood, Confidence: 5}
	rerun, concerns := evolution.Reconcile(rerun, classify(first.History, rerun))
	fmt.Println(rerun.Verdict, rerun.Confidence, rerun.MergeStatus)
	fmt.Println(concerns[0].Title)
	// Output:
	// needs-attention 3 caution
	// Any user can delete any cart
}

func ExampleCompare() {
	lint := func(lines ...int) evolution.Observation {
		run := finding.Run{Deterministic: true}
		for _, line := range lines {
			run.Findings = append(run.Findings, finding.Finding{
				Location: finding.Location{Path: "app.py", Line: line}, RuleID: "T201", Title: "`print` found",
			})
		}
		return evolution.Observe(finding.Review{Runs: []finding.Run{run}}, fingerprint.Recorder{}, code.Change{})
	}

	result := evolution.Compare(lint(10), lint(10, 50), code.Change{}).Classify(evolution.Facts{})
	for _, entry := range result.Entries {
		fmt.Println(entry.Finding.Location, entry.Status, entry.Previous, entry.Current)
	}
	// Output:
	// app.py:10 persisting [0] [0]
	// app.py:50 new [] [1]
}
