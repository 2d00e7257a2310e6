package evolution_test

import (
	"fmt"

	"github.com/samefind/samefind/code"
	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/fingerprint"
)

func ExampleSimilarity() {
	at := finding.Location{Path: "cart.py", Line: 12}
	injection := finding.Finding{Location: at, Title: "SQL injection through the coupon code"}
	reworded := finding.Finding{Location: at, Title: "The coupon code allows SQL injection"}
	other := finding.Finding{Location: at, Title: "The total is rounded too early"}

	fmt.Println(evolution.Similarity(injection, reworded) >= 0.5, evolution.Similarity(injection, other) >= 0.5)
	// Output: true false
}

func ExampleDedupe() {
	at := finding.Location{Path: "cart.py", Line: 12}
	runs := []finding.Run{
		{Producer: "first", Findings: []finding.Finding{{Location: at, Title: "SQL injection through the coupon code"}}},
		{Producer: "second", Findings: []finding.Finding{
			{Location: at, Title: "The total is rounded too early"},
			{Location: at, Title: "The coupon code allows SQL injection"},
		}},
	}
	fmt.Println(evolution.Dedupe(runs, nil))
	// Output: [[0 2] [1]]
}

// A host that keeps its own state needs only records and Match.
func ExampleMatch() {
	report := func(line int, title string) finding.Finding {
		return finding.Finding{Location: finding.Location{Path: "cart.py", Line: line}, Title: title}
	}
	var recorder fingerprint.Recorder
	before := recorder.Records(finding.Run{Findings: []finding.Finding{
		report(12, "SQL injection through the coupon code"),
	}}, code.Change{})
	after := recorder.Records(finding.Run{Findings: []finding.Finding{
		report(40, "The total is rounded too early"),
		report(13, "The coupon code allows SQL injection"),
	}}, code.Change{})

	for _, pair := range evolution.Match(before, after, code.Change{}).Pairs {
		fmt.Println(pair.Before, "is", pair.After, "-", pair.Reason())
	}
	// Output:
	// 0 is 1 - it has similar words and a line nearby
}
