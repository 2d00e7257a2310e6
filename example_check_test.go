package samefind_test

import (
	"context"
	"fmt"
	"log"
	"testing/fstest"

	"github.com/samefind/samefind"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/provider/source"
)

// Accept a linter's findings once. After a refactoring, only the one that is
// really new closes the gate.
func ExampleTracker_Check() {
	tracker := samefind.Tracker{Source: source.FS{
		"v1": fstest.MapFS{"cart.py": {Data: []byte("def total(order):\n    return eval(order.formula)\n")}},
		"v2": fstest.MapFS{"basket.py": {Data: []byte("def amount(order):\n    eval(request.body)\n    return eval(order.formula)\n")}},
	}}
	lint := func(head, path string, lines ...int) finding.Review {
		run := finding.Run{Producer: "ruff", Deterministic: true, Head: head}
		for _, line := range lines {
			at := finding.Location{Path: path, Line: line}
			run.Findings = append(run.Findings, finding.Finding{Location: at, RuleID: "S307", Severity: finding.High, Title: "Use of eval"})
		}
		return finding.Review{Runs: []finding.Run{run}}
	}
	ctx, first, later := context.Background(), lint("v1", "cart.py", 2), lint("v2", "basket.py", 2, 3)

	update, err := tracker.Baseline(ctx, first, samefind.BaselineOptions{})
	if err != nil {
		log.Fatal(err)
	}
	checked, err := tracker.Check(ctx, later, samefind.CheckOptions{Gate: samefind.Gate{Baseline: &update.Baseline}})
	if err != nil {
		log.Fatal(err)
	}
	for _, ruling := range checked.Rulings {
		fmt.Println(ruling.Finding.Location, ruling.State)
	}
	fmt.Println("passed:", checked.Passed)
	// Output:
	// basket.py:2 active
	// basket.py:3 baselined
	// passed: false
}

// Gate on what a change added, with no baseline file.
func ExampleTracker_Check_against() {
	tracker := samefind.Tracker{Source: source.FS{
		"main":   fstest.MapFS{"app.py": {Data: []byte("import sys\n")}},
		"branch": fstest.MapFS{"app.py": {Data: []byte("import os\nimport sys\n")}},
	}}
	lint := func(head string, unused ...string) finding.Review {
		run := finding.Run{Producer: "ruff", Deterministic: true, Head: head}
		for i, name := range unused {
			at := finding.Location{Path: "app.py", Line: i + 1}
			run.Findings = append(run.Findings, finding.Finding{Location: at, RuleID: "F401", Severity: finding.Low, Title: name + " is unused"})
		}
		return finding.Review{Runs: []finding.Run{run}}
	}
	base := lint("main", "sys")

	checked, err := tracker.Check(context.Background(), lint("branch", "os", "sys"), samefind.CheckOptions{Gate: samefind.Gate{Against: &base}})
	if err != nil {
		log.Fatal(err)
	}
	for _, ruling := range checked.Rulings {
		fmt.Println(ruling.Title+":", ruling.State)
	}
	fmt.Println("passed:", checked.Passed)
	// Output:
	// os is unused: active
	// sys is unused: baselined
	// passed: false
}
