package samefind_test

import (
	"context"
	"fmt"
	"log"
	"testing/fstest"

	"github.com/samefind/samefind"
	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/provider/source"
)

func ExampleTracker_Compare() {
	before := finding.Run{Findings: []finding.Finding{
		{Location: finding.Location{Path: "cart.py", Line: 12}, Severity: finding.High, Title: "SQL injection through cart_id"},
		{Location: finding.Location{Path: "cart.py", Line: 40}, Severity: finding.High, Title: "Any user can delete any cart"},
	}}
	after := finding.Run{Findings: []finding.Finding{
		{Location: finding.Location{Path: "cart.py", Line: 13}, Severity: finding.Blocker, Title: "Unescaped cart_id allows SQL injection"},
	}}

	var tracker samefind.Tracker
	result, err := tracker.Compare(context.Background(), before, after, samefind.Scope{})
	if err != nil {
		log.Fatal(err)
	}
	for _, entry := range result.Entries {
		fmt.Println(entry.Status, entry.Finding.Title)
	}
	// Output:
	// persisting Unescaped cart_id allows SQL injection
	// unresolved Any user can delete any cart
}

// A linter's run may hold a million findings, and a listing makes each entry as it is written.
func ExampleTracker_List() {
	unused := finding.Finding{Location: finding.Location{Path: "cart.py", Line: 3}, RuleID: "F401", Severity: finding.Low, Title: "`os` is unused"}
	before := finding.Run{Deterministic: true, Findings: []finding.Finding{unused}}
	after := finding.Run{Deterministic: true, Findings: []finding.Finding{}}

	var tracker samefind.Tracker
	listing, err := tracker.List(context.Background(), before, after, samefind.Scope{})
	if err != nil {
		log.Fatal(err)
	}
	for i := range listing.Len {
		entry := listing.Entry(i)
		fmt.Println(entry.Status, entry.Title)
	}
	// Output: resolved `os` is unused
}

// Two problems on one line are not the same finding, and the clues say why.
func ExampleTracker_Explain() {
	at := finding.Location{Path: "cart.py", Line: 12}
	before := finding.Run{Findings: []finding.Finding{{Location: at, Title: "SQL injection through cart_id"}}}
	after := finding.Run{Findings: []finding.Finding{{Location: at, Title: "The connection is never closed"}}}

	var tracker samefind.Tracker
	result, err := tracker.Explain(context.Background(), before, after, samefind.Scope{})
	if err != nil {
		log.Fatal(err)
	}
	for _, entry := range result.Entries {
		if entry.Status != evolution.New {
			continue
		}
		nearest := entry.Candidates[0]
		fmt.Printf("%q is not %q\n", entry.Title, nearest.Title)
		for _, weight := range nearest.Weights {
			fmt.Printf("%+.0f %s\n", weight.Adds, weight.Clue)
		}
	}
	// Output:
	// "The connection is never closed" is not "SQL injection through cart_id"
	// +2 a line nearby
	// -1 hardly a word in common
	// -3 the odds before any clue
}

func ExampleTracker_Identify() {
	files := fstest.MapFS{"cart.py": {Data: []byte("class Cart:\n    def load(self, key):\n        return eval(key)\n")}}
	run := finding.Run{Findings: []finding.Finding{
		{Location: finding.Location{Path: "./cart.py:3"}, RuleID: "CWE-89", Title: "Injection through key"},
	}}

	tracker := samefind.Tracker{Source: source.FS{"": files}}
	identities, err := tracker.Identify(context.Background(), run, samefind.Scope{})
	if err != nil {
		log.Fatal(err)
	}
	record := identities[0].Record
	fmt.Println(record.Location, record.Symbol, record.Rule)
	// Output: cart.py:3 Cart.load sec.injection
}

// A blocker is reported, skipped by the model, fixed, and brought back.
func ExampleTracker_Track() {
	broken := fstest.MapFS{"calc.py": {Data: []byte("def calculate(formula):\n    return eval(formula)\n")}}
	mended := fstest.MapFS{"calc.py": {Data: []byte("def calculate(formula):\n    return arithmetic.parse(formula).value\n")}}
	blocker := []finding.Finding{
		{Location: finding.Location{Path: "calc.py", Line: 2}, Severity: finding.Blocker, Title: "eval runs untrusted input"},
	}

	ctx := context.Background()
	tracker := samefind.Tracker{Source: source.FS{"1": broken, "2": broken, "3": mended, "4": broken}}
	var history evolution.History
	for _, run := range []finding.Run{{Head: "1", Findings: blocker}, {Head: "2"}, {Head: "3"}, {Head: "4", Findings: blocker}} {
		review := finding.Review{Runs: []finding.Run{run}}
		result, err := tracker.Track(ctx, history, review, samefind.Scope{})
		if err != nil {
			log.Fatal(err)
		}
		history = result.History
		fmt.Printf("push %s: %s\n", run.Head, result.Entries[0].Status)
	}
	// Output:
	// push 1: new
	// push 2: unresolved
	// push 3: resolved
	// push 4: reopened
}
