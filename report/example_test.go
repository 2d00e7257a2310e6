package report_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/samefind/samefind"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/report"
)

func ExampleReadRun() {
	answer := "Here is my review.\n```json\n" +
		`{"findings": [{"path": "cart.py", "line": 12, "severity": "critical", "title": "SQL injection"}]}` +
		"\n```"
	run, err := report.ReadRun([]byte(answer))
	if err != nil {
		log.Fatal(err)
	}
	for _, f := range run.Findings {
		fmt.Println(f.Severity, f.Location, f.Title)
	}
	// Output: blocker cart.py:12 SQL injection
}

func ExampleReadRun_badInput() {
	_, err := report.ReadRun([]byte(`{"findings": [{"title": "SQL injection", "sevrity": "high"}]}`))
	fmt.Println(err)
	// Output: line 1, column 42 (findings[0]): unknown key "sevrity": write "severity"
}

func ExampleWriteRun() {
	run := finding.Run{Producer: "my-bot", Findings: []finding.Finding{{Severity: finding.High, Title: "SQL injection"}}}
	if err := report.WriteRun(os.Stdout, run); err != nil {
		log.Fatal(err)
	}
	// Output:
	// {"producer":"my-bot","findings":[
	// {"severity":"high","title":"SQL injection"}
	// ]}
}

func ExampleWriteComparison() {
	run := finding.Run{Findings: []finding.Finding{{
		Location: finding.Location{Path: "cart.py", Line: 12},
		RuleID:   "sec.injection", Severity: finding.High, Title: "SQL injection",
	}}}
	var tracker samefind.Tracker
	result, err := tracker.Compare(context.Background(), run, run, samefind.Scope{})
	if err != nil {
		log.Fatal(err)
	}
	if err := report.WriteComparison(os.Stdout, report.Text, result); err != nil {
		log.Fatal(err)
	}
	// Output:
}
