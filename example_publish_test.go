package samefind_test

import (
	"context"
	"fmt"
	"log"

	"github.com/samefind/samefind"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/provider/providertest"
)

func ExampleTracker_Publish() {
	forge := providertest.NewForge(nil) // or github.Open, gitlab.Open, gitea.Open
	head := forge.Push(map[string]string{"calc.py": "def calc(text):\n    return eval(text)\n"})
	review := finding.Review{Runs: []finding.Run{{Producer: "my-bot", Head: head, Findings: []finding.Finding{
		{Location: finding.Location{Path: "calc.py", Line: 2}, Severity: finding.High, Title: "Input is evaluated"},
	}}}}

	for range 2 {
		published, err := samefind.Tracker{}.Publish(context.Background(), forge, review, samefind.PublishOptions{})
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(len(published.Writes), "writes; passed:", published.Gate.Passed)
	}
	// Output:
	// 2 writes; passed: false
	// 0 writes; passed: false
}
