package thread_test

import (
	"fmt"
	"log"

	"github.com/samefind/samefind/code"
	"github.com/samefind/samefind/diff"
	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/fingerprint"
	"github.com/samefind/samefind/policy"
	"github.com/samefind/samefind/thread"
)

// A host that has its own forge client reads the discussion, and makes the writes.
func ExamplePlanner_Plan() {
	var discussion thread.Discussion // nothing has been said yet
	state, err := thread.Read(discussion, "my-bot")
	if err != nil {
		log.Fatal(err)
	}
	change, err := diff.Parse([]byte("--- a/cart.py\n+++ b/cart.py\n@@ -1 +1 @@\n-pass\n+eval(text)\n"))
	if err != nil {
		log.Fatal(err)
	}
	review := finding.Review{Runs: []finding.Run{{Findings: []finding.Finding{
		{Location: finding.Location{Path: "cart.py", Line: 1}, Title: "Input is evaluated"},
	}}}}
	observed := evolution.Observe(review, fingerprint.Recorder{}, code.Change{})
	result := evolution.Follow(state.History, observed, code.Change{}).Classify(evolution.Facts{Diff: change, Dismissals: state.Dismissals()})

	writes, err := thread.Planner{Budget: 20}.Plan(state, thread.Update{
		PullRequest: thread.PullRequest{Head: "9f2c41d"},
		Diff:        change,
		History:     result.History,
		Gate:        policy.Gate{}.Decide(review.Runs, result.Entries, code.Change{}),
	})
	if err != nil {
		log.Fatal(err)
	}
	for _, write := range writes {
		fmt.Printf("%s %+v\n", write.Action, write.Anchor)
	}
	// Output:
	// post-comment {Path: OldPath: NewLine:0 OldLine:0}
	// open {Path:cart.py OldPath:cart.py NewLine:1 OldLine:0}
}
