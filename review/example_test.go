package review_test

import (
	"context"
	"fmt"
	"log"

	"github.com/samefind/samefind"
	"github.com/samefind/samefind/diff"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/provider"
	"github.com/samefind/samefind/provider/providertest"
	"github.com/samefind/samefind/review"
)

func ExampleAsk() {
	change, err := diff.Parse([]byte("--- a/db/pool.go\n+++ b/db/pool.go\n@@ -40 +39,0 @@\n-\tdefer conn.Close()\n"))
	if err != nil {
		log.Fatal(err)
	}
	model := providertest.NewModel(`{"findings": [{"path": "db/pool.go", "side": "old", "line": 40, "title": "Connection leaks"}]}`)

	reviewed, err := review.Ask(context.Background(), model, review.Request{Producer: "scripted", Diff: change})
	if err != nil {
		log.Fatal(err)
	}
	for _, f := range reviewed.Runs[0].Findings {
		fmt.Println(f.Location, f.Side, f.Title)
	}
	// Output: db/pool.go:40 old Connection leaks
}

func ExampleRequest_Read() {
	var request review.Request
	run := request.Read(provider.Answer{Text: "1. **SQL injection** (high) in `api/cart.py:12`"}).Runs[0]
	fmt.Println(run.Findings[0].Severity, run.Findings[0].Location, run.Findings[0].Title)

	run = request.Read(provider.Answer{Text: "Sorry, I can't review this."}).Runs[0]
	fmt.Println(run.Incomplete)
	// Output:
	// high api/cart.py:12 SQL injection
	// cannot read the model's answer: nothing in it says that the review is complete: ask for JSON alone, or for the last line "Review complete: N findings"
}

func ExampleJudge() {
	report := func(title string) finding.Run {
		return finding.Run{Findings: []finding.Finding{{Location: finding.Location{Path: "cart.py", Line: 12}, Title: title}}}
	}
	before, after := report("The discount is applied twice"), report("Totals with a coupon come out too low")

	// The words have nothing in common, so the matcher asks the model.
	model := providertest.NewModel(`{"verdicts": [{"pair": 1, "same": true}], "fixes": []}`)
	tracker := samefind.Tracker{Judge: review.Judge(model)}
	result, err := tracker.Compare(context.Background(), before, after, samefind.Scope{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Entries[0].Status, "-", result.Entries[0].Reason)
	// Output: persisting - the judge says that it is the same
}
