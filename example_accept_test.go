package samefind_test

import (
	"context"
	"fmt"
	"log"

	"github.com/samefind/samefind"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/provider/providertest"
	"github.com/samefind/samefind/thread"
)

// A maintainer dismisses a finding, and the baseline keeps that for later pull requests.
func ExampleTracker_Accept() {
	ctx, forge := context.Background(), providertest.NewForge(nil)
	forge.Push(map[string]string{"mail.py": "def render(template):\n    return eval(template)\n"})
	tracker := samefind.Tracker{Source: forge}
	review := finding.Review{Runs: []finding.Run{{Producer: "my-bot", Findings: []finding.Finding{
		{Location: finding.Location{Path: "mail.py", Line: 2}, Severity: finding.High, Title: "A template is evaluated"},
	}}}}
	published, err := tracker.Publish(ctx, forge, review, samefind.PublishOptions{})
	if err != nil {
		log.Fatal(err)
	}
	command := "/samefind dismiss " + published.Result.Entries[0].ID + " templates ship with the app"
	if err := forge.PersonWrites(thread.Write{Action: thread.PostComment, Body: command}); err != nil {
		log.Fatal(err)
	}

	pending, err := tracker.SinceLastReview(ctx, forge, "my-bot")
	if err != nil {
		log.Fatal(err)
	}
	update, err := tracker.Accept(ctx, pending.History, samefind.AcceptOptions{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(update.Baseline.Entries[0].Reason)
	// Output: dismissed by dev: templates ship with the app
}
