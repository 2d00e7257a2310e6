package samefind_test

import (
	"context"
	"fmt"
	"log"

	"github.com/samefind/samefind"
	"github.com/samefind/samefind/finding"
)

// A host keeps its own type, and gets positions back.
func ExampleTracker_Dedupe() {
	comments := []struct{ Place, Level, Text string }{
		{"api/cart.py:12", "major", "SQL query is built from user input"},
		{"api/cart.py:40", "nit", "The retry loop never sleeps"},
		{"./api/cart.py:12", "critical", "User input is concatenated into the SQL query"},
	}
	var run finding.Run
	for _, c := range comments {
		at := finding.Location{Path: c.Place}
		run.Findings = append(run.Findings, finding.Finding{Location: at, Severity: finding.ParseSeverity(c.Level), Title: c.Text})
	}

	var tracker samefind.Tracker
	groups, err := tracker.Dedupe(context.Background(), finding.Review{Runs: []finding.Run{run}}, samefind.Scope{})
	if err != nil {
		log.Fatal(err)
	}
	for _, group := range groups {
		fmt.Println(group, comments[group[0]].Text)
	}
	// Output:
	// [1] The retry loop never sleeps
	// [2 0] User input is concatenated into the SQL query
}
