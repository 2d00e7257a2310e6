package policy_test

import (
	"fmt"
	"log"

	"github.com/samefind/samefind/code"
	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/fingerprint"
	"github.com/samefind/samefind/policy"
)

func ExampleParse() {
	_, err := policy.Parse("policy.yml", []byte("version: 1\nthresholds:\n  hihg: 2\ntotal: few\n"), nil)
	fmt.Println(err)
	// Output:
	// policy.yml:3:3: unknown severity "hihg": write blocker, high, medium, low or info
	// policy.yml:4:8: not a limit: write a whole number from 0, or null for no limit
}

func ExampleGate_Decide() {
	rules, err := policy.Parse("policy.yml", []byte("version: 1\nrules:\n  allow: [E501]\n"), nil)
	if err != nil {
		log.Fatal(err)
	}
	change := code.Change{After: code.NewTree(map[string]code.Content{
		"app.py": {Presence: code.Present, Data: []byte("eval(template)  # samefind-ignore[S307]: ships with the app\neval(request)\n")},
	}, nil)}
	runs := []finding.Run{{Producer: "ruff", Deterministic: true, Findings: []finding.Finding{
		{Location: finding.Location{Path: "app.py", Line: 1, Column: 1}, RuleID: "S307", Severity: finding.High, Title: "Use of eval"},
		{Location: finding.Location{Path: "app.py", Line: 1, Column: 50}, RuleID: "E501", Severity: finding.High, Title: "Line too long"},
		{Location: finding.Location{Path: "app.py", Line: 2, Column: 1}, RuleID: "S307", Severity: finding.High, Title: "Use of eval"},
	}}}
	observed := evolution.Observe(finding.Review{Runs: runs}, fingerprint.Recorder{}, change)
	classified := evolution.Follow(evolution.History{}, observed, change).Classify(evolution.Facts{})

	result := policy.Gate{Policy: rules}.Decide(runs, classified.Entries, change)
	for _, ruling := range result.Rulings {
		fmt.Printf("%s %s: %s\n", ruling.Finding.Location, ruling.State, ruling.Why)
	}
	fmt.Println(result.Passed, result.Violations[0].Message)
	// Output:
	// app.py:1 ignored: ignored by the marker on line 1: ships with the app
	// app.py:1 allowed: rules.allow has E501
	// app.py:2 active: no baseline entry, marker or allowance covers it
	// false 1 high finding, and the limit is 0
}
