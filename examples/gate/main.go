// Gate takes three pushes from a diff, through a scripted model, to a gate. It
// needs no network, key or repository.
package main

import (
	"context"
	"fmt"
	"log"

	"github.com/samefind/samefind"
	"github.com/samefind/samefind/diff"
	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/provider/providertest"
	"github.com/samefind/samefind/review"
)

const (
	base   = `    return 0`
	unsafe = `    return query("SELECT total FROM carts WHERE user = " + user)`
	safe   = `    return query("SELECT total FROM carts WHERE user = ?", [user])`
)

func main() {
	model := providertest.NewModel(
		`{"findings": [{"path": "cart.py", "line": 2, "rule_id": "sec.injection", "severity": "high", "title": "SQL injection"}]}`,
		"No issues found.", // It skips the bug, which is still there.
		"No issues found.",
	)
	source := providertest.Source{"base": {"cart.py": cart(base)}}
	tracker := samefind.Tracker{Source: source}
	ctx := context.Background()

	var history evolution.History
	for i, line := range []string{unsafe, unsafe, safe} {
		head := fmt.Sprint("push-", i+1)
		source[head] = providertest.Files{"cart.py": cart(line)}
		change, err := diff.Parse(fmt.Appendf(nil, "--- a/cart.py\n+++ b/cart.py\n@@ -2 +2 @@\n-%s\n+%s\n", base, line))
		if err != nil {
			log.Fatal(err)
		}

		request := review.Request{Producer: "scripted", Head: head, Diff: change, Open: history.Open()}
		reviewed, err := review.Ask(ctx, model, request)
		if err != nil {
			log.Fatal(err)
		}
		checked, err := tracker.Check(ctx, reviewed, samefind.CheckOptions{History: history})
		if err != nil {
			log.Fatal(err)
		}
		history = checked.History

		for _, ruling := range checked.Rulings {
			fmt.Printf("%s: %s is %s; gate passed: %t\n", head, ruling.Title, ruling.Status, checked.Passed)
		}
	}
}

func cart(line string) string { return "def total(user):\n" + line + "\n" }
