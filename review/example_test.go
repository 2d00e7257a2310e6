package review_test

import (
	"context"
	"fmt"
	"log"

	"github.com/samefind/samefind"
	"github.com/samefind/samefind/diff"
	"github.com/samefind/samefind/evolution"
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
	model := providertest.NewModel(`{"verdicts": [{"pair": 1, "same": true}]}`)
	tracker := samefind.Tracker{Judge: review.Judge(model)}

	// The tracker makes this call itself, when the matcher is unsure.
	fmt.Println(tracker.Judge(context.Background(), []evolution.Doubt{{
		Earlier: finding.Finding{Title: "The discount is applied twice"},
		Current: finding.Finding{Title: "Totals with a coupon come out too low"},
	}}))
	// Output: [true] <nil>
}
