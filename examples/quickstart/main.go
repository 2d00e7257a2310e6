// Quickstart compares two reviews of changing code. It runs offline.
package main

import (
	"context"
	"embed"
	"fmt"
	"io/fs"
	"log"

	"github.com/samefind/samefind"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/provider/source"
)

//go:embed v1 v2
var versions embed.FS

func report(line int, severity finding.Severity, rule, title string) finding.Finding {
	return finding.Finding{Location: finding.Location{Path: "cart.py", Line: line}, Severity: severity, RuleID: rule, Title: title}
}

func main() {
	before := finding.Run{Head: "v1", Findings: []finding.Finding{
		report(3, finding.Blocker, "sec.injection", "SQL injection through cart_id"),
		report(7, finding.Medium, "correctness", "Division by zero when the cart is empty"),
		report(11, finding.High, "authorization", "Any user can delete any cart"),
	}}
	after := finding.Run{Head: "v2", Findings: []finding.Finding{
		report(5, finding.High, "CWE-89", "cart_id is concatenated into the SQL query"),
		report(18, finding.Medium, "performance", "The HTTP request has no timeout"),
	}}

	// A bot would open a git repository or a forge here.
	code := source.FS{}
	for _, head := range []string{"v1", "v2"} {
		files, err := fs.Sub(versions, head)
		if err != nil {
			log.Fatal(err)
		}
		code[head] = files
	}

	tracker := samefind.Tracker{Source: code}
	result, err := tracker.Compare(context.Background(), before, after, samefind.Scope{})
	if err != nil {
		log.Fatal(err)
	}
	for _, e := range result.Entries {
		fmt.Printf("%-10s %-10s %s\n%21s %s\n", e.Status, e.Finding.Location, e.Finding.Title, "", e.Reason)
	}
}
