// Bot is a whole review bot. It runs offline, on a scripted model and a pull
// request in memory; a real one passes, say, anthropic.New and github.Open.
package main

import (
	"context"
	"fmt"
	"log"

	"github.com/samefind/samefind"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/provider"
	"github.com/samefind/samefind/provider/providertest"
	"github.com/samefind/samefind/review"
	"github.com/samefind/samefind/thread"
)

const name = "example-bot"

// reviewPush is what the bot does on every push.
func reviewPush(ctx context.Context, forge provider.Forge, model provider.Model) (samefind.Publication, error) {
	// The same model settles what the matcher leaves in doubt, in at most one more call.
	tracker := samefind.Tracker{Judge: review.Judge(model)}
	pending, err := tracker.SinceLastReview(ctx, forge, name)
	if err != nil {
		return samefind.Publication{}, err
	}
	// With nothing to review, a run that covers nothing still gates the new head.
	head := pending.PullRequest.Head
	answer := finding.Review{Runs: []finding.Run{{Producer: name, Head: head, Covered: []finding.Location{}}}}
	if pending.Diff == nil || len(pending.Diff.Files) > 0 {
		request := review.Request{Producer: name, Head: head, Diff: pending.Diff, Open: pending.History.Open(), Context: replies(pending)}
		if answer, err = review.Ask(ctx, model, request); err != nil {
			log.Print(err) // the run is incomplete, which closes nothing and never passes
		}
	}
	return tracker.Publish(ctx, forge, answer, samefind.PublishOptions{})
}

// replies returns what people with write access have answered, for the model to read.
// Dismissals need no such care: the open findings carry them into the prompt.
func replies(pending samefind.Pending) (material []review.Context) {
	for _, open := range pending.History.Open() {
		for _, reply := range pending.Feedback[open.ID].Replies {
			if reply.Author.CanWrite {
				text := fmt.Sprintf("%s answered finding %s:\n%s", reply.Author.Name, open.ID, reply.Body)
				material = append(material, review.Context{ID: "reply-" + reply.ID, Text: text})
			}
		}
	}
	return material
}

const (
	unsafe = "def find(db, name):\n    return db.execute(\"SELECT * FROM users WHERE name = \" + name)\n"
	mended = "def find(db, name):\n    return db.users.get(name=name)\n"
	report = `{"findings": [{"path": "users.py", "line": %d, "rule_id": "sec.injection", "severity": "high", "title": %q}]}`
	silent = `{"findings": []}`

	// What the model answers as a judge.
	same   = `{"verdicts": [{"pair": 1, "same": true}], "fixes": [{"check": 1, "quote": "", "fixed": false}]}`
	fixed  = `{"verdicts": [], "fixes": [{"check": 1, "quote": "return db.users.get(name=name)", "fixed": true}]}`
	stands = `{"verdicts": [], "fixes": [{"check": 1, "quote": "", "fixed": false}]}`
)

func main() {
	ctx, forge := context.Background(), providertest.NewForge(nil)
	push := func(story, source string, answers ...string) samefind.Publication {
		forge.Push(map[string]string{"users.py": source})
		published, err := reviewPush(ctx, forge, providertest.NewModel(answers...))
		if err != nil {
			log.Fatal(err)
		}
		if failure := published.Result.JudgeFailure; failure != "" {
			fmt.Println(failure)
		}
		fmt.Printf("%s: %s, gate passed: %t\n", story, published.Result.Entries[0].Status, published.Gate.Passed)
		for _, write := range published.Writes {
			fmt.Println("   ", write.Action)
		}
		return published
	}
	push("The model finds a bug", unsafe, fmt.Sprintf(report, 2, "SQL injection in find"))
	push("The code moves, and the model rewords it", "import os\n"+unsafe, fmt.Sprintf(report, 3, "Any caller can dump the table"), same)
	push("The model skips it", "import sys\n"+unsafe, silent, stands)
	push("The author fixes it", "import sys\n"+mended, silent, fixed)
	published := push("The fix is reverted", unsafe, fmt.Sprintf(report, 2, "SQL injection in find"), same)

	command := "/samefind dismiss " + published.Result.Entries[0].ID + " only constants are passed"
	if err := forge.PersonWrites(thread.Write{Action: thread.PostComment, Body: command}); err != nil {
		log.Fatal(err)
	}
	published = push("A maintainer dismisses it", "import os\n"+unsafe, silent, stands)
	fmt.Printf("%+v\n", published.Result.History.Tally())
}
