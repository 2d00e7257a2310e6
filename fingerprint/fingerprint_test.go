package fingerprint_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/fingerprint"
)

func ExampleOf() {
	f := finding.Finding{Location: finding.Location{Path: "./cart.py", Line: 3}, RuleID: "CWE-89", Severity: finding.High, Title: "SQL injection"}
	prints := fingerprint.Of(f, "Cart.total")
	fmt.Println(prints.Stable == fingerprint.Stable("cart.py", "sec.injection", "Cart.total"))
	fmt.Println(prints.Content == fingerprint.Content(f))
	fmt.Println(prints.Fallback)
	// Output:
	// true
	// true
	// v1|high|cart.py|cart inject py sql
}

func ExampleStable() {
	fmt.Println(fingerprint.Stable("api/cart.py", "sec.injection", "Cart.total"))
	// Output: 385e7687d40d435f23de5cef0bbdbcb57bbf9d9624a97378de3c9e1032a395f0
}

func ExampleRecorder_FallbackKey() {
	fmt.Println(fingerprint.Recorder{}.FallbackKey(finding.Finding{
		Location: finding.Location{Path: "src/api/Refunds.ts"},
		Severity: finding.High,
		Title:    "Refunding skips the permission check",
	}))
	// Output: v1|high|src/api/refunds.ts|api auth check missing refund ts
}

// The vectors were made with printf and sha256sum, from the documentation.
func TestContentVectors(t *testing.T) {
	at := finding.Location{Path: "./API/cart.py:12:3"}
	assert.Equal(t, "finding:279de5135833492f565456a81f310053", fingerprint.Content(finding.Finding{Location: at, RuleID: " R7 ", Title: "Any"}))
	assert.Equal(t, "finding:75989c2d747223042a363800c82b38da",
		fingerprint.Content(finding.Finding{Location: at, Severity: finding.High, Category: "Security", Title: "“Café” `x` leaks"}))
}
