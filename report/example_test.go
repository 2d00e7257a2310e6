package report_test

import (
	"fmt"
	"log"
	"os"

	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/policy"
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

func ExampleReader() {
	output := "cart.py:6: error: Incompatible return value type  [return-value]\nFound 1 error in 1 file\n"
	run, err := report.Reader{Format: "mypy"}.Run([]byte(output))
	if err != nil {
		log.Fatal(err)
	}
	f := run.Findings[0]
	fmt.Println(run.Producer, f.Severity, f.Location, f.RuleID, f.Title)
	// Output: mypy high cart.py:6 return-value Incompatible return value type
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

func ExampleWriteCheck() {
	entry := evolution.Entry{Finding: finding.Finding{
		Location: finding.Location{Path: "cart.py", Line: 12},
		Severity: finding.High,
		Title:    "SQL injection",
	}}
	entry.ID, entry.Record.Rule = "515ed64d83d83c92", "sec.injection"
	result := policy.Result{ // as a gate returns it
		Rulings:    []policy.Ruling{{Entry: entry, State: policy.Active, Blocking: true}},
		Violations: []policy.Violation{{Key: "thresholds.high", Message: "1 high finding, and the limit is 0"}},
	}
	if err := report.WriteCheck(os.Stdout, report.Text, result); err != nil {
		log.Fatal(err)
	}
	// Output:
	// Blocking (1)
	//   high  cart.py:12  SQL injection  [sec.injection 515ed64d83d83c92]
	//
	// Failed: 1 active
	//   - thresholds.high: 1 high finding, and the limit is 0
}
