package thread_test

import (
	"fmt"
	"strings"

	"github.com/samefind/samefind/diff"
	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/policy"
	"github.com/samefind/samefind/thread"
)

func ExamplePlanner_ownBodies() {
	planner := thread.Planner{
		RenderFinding: func(r policy.Ruling, _ string) string {
			return fmt.Sprintf("### 🐛 %s\n\n%s", r.Finding.Title, r.Finding.Body)
		},
		RenderSummary: func(open []policy.Ruling, _ string) string { return fmt.Sprintf("Bugs to fix: %d", len(open)) },
	}

	bug := policy.Ruling{State: policy.Active}
	bug.ID, bug.Status = "f1", evolution.New
	bug.Finding = finding.Finding{Location: finding.Location{Path: "cart.py", Line: 1}, Title: "Input reaches eval", Body: "Use `int`."}
	change, _ := diff.Parse([]byte("--- /dev/null\n+++ b/cart.py\n@@ -0,0 +1 @@\n+eval(text)\n"))
	state, _ := thread.Read(thread.Discussion{}, "bot")
	writes, _ := planner.Plan(state, thread.Update{Diff: change, Gate: policy.Result{Rulings: []policy.Ruling{bug}}})
	for _, w := range writes {
		text, _, _ := strings.Cut(w.Body, "\n\n<!-- samefind")
		fmt.Println(text)
	}
	// Output:
	// Bugs to fix: 1
	// ### 🐛 Input reaches eval
	//
	// Use `int`.
}
