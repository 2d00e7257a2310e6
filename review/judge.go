package review

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/jsonx"
	"github.com/samefind/samefind/internal/wording"
	"github.com/samefind/samefind/provider"
)

const sameInstructions = `Each pair names two code-review findings: E from an earlier review, and N from the newest. Say whether they report the same problem, so that the one fix that either calls for would settle both.
- One problem may be told in other words, by its cause or by its effect, with another severity, label or suggested fix, and at another line or even in another file.
- Two faults in one place are not the same, nor is one kind of fault in two places that need a fix each.
- If E was fixed, and N finds fault with the new code, they are not the same. If E was mended only in part and N is about what is left of it, or N is a new gap in E's fix, they are not the same either, unless N makes E's own complaint again.
- Judge what the findings say, not whether they are right. If in doubt, say that they are not the same.`

const fixedInstructions = `Each check names a finding E, and a change: what was done to its file since E was reported. Removed lines start with "-", added ones with "+", and then comes the line's number. E's line is where its code is after the change, or would be. Say whether the change fixes E: the problem that E describes is gone, in the way that it suggests or in another, or the code that had it was removed.
- It is not fixed if the code was only moved, renamed, reformatted or commented on, if only something else changed, or if the main part of the problem is left. If in doubt, say that it is not fixed.
- If it is fixed, quote one whole added or removed line that shows it, copied exactly but without its sign and number. Quote code, unless E is about a comment.`

// A model writes fields in this order, so a conclusion follows what it rests on.
type wireAnswers struct {
	Verdicts []struct {
		Pair int  `json:"pair"`
		Same bool `json:"same"`
	} `json:"verdicts" jsonschema_description:"One for each pair. [] if there are none."`
	Fixes []struct {
		Check int    `json:"check"`
		Quote string `json:"quote" jsonschema_description:"Empty if it is not fixed."`
		Fixed bool   `json:"fixed"`
	} `json:"fixes" jsonschema_description:"One for each check. [] if there are none."`
}

// Judge returns a judge for a samefind.Tracker, which puts all of a review's questions
// to a model in one call. Where the model contradicts itself, the answer is no.
func Judge(model provider.Model) func(context.Context, evolution.Questions) (evolution.Answers, error) {
	return func(ctx context.Context, q evolution.Questions) (evolution.Answers, error) {
		answer, err := model.Ask(ctx, judgePrompt(q))
		if err != nil {
			return evolution.Answers{}, fmt.Errorf("asking the model: %w", err)
		}
		answers, err := readAnswers(answer)
		if err != nil {
			return evolution.Answers{}, fmt.Errorf("cannot read the model's answer: %w", err)
		}
		return answers, nil
	}
}

func judgePrompt(q evolution.Questions) provider.Prompt {
	earlier, current := findingList{prefix: "E"}, findingList{prefix: "N"}
	var instructions, questions []string
	if len(q.Doubts) > 0 {
		var pairs strings.Builder
		for i, d := range q.Doubts {
			fmt.Fprintf(&pairs, "\npair %d: %s and %s", i+1, earlier.name(d.Earlier, d.EarlierCode), current.name(d.Current, d.CurrentCode))
		}
		instructions, questions = append(instructions, sameInstructions), append(questions, "The pairs:"+pairs.String())
	}
	if len(q.Absences) > 0 {
		var changes []string
		var checks strings.Builder
		for i, a := range q.Absences {
			if !slices.Contains(changes, a.Change) {
				changes = append(changes, a.Change)
				questions = append(questions, fmt.Sprintf("Change C%d:\n%s", len(changes), Quote("change", a.Change)))
			}
			fmt.Fprintf(&checks, "\ncheck %d: %s and C%d", i+1, earlier.name(a.Finding, ""), 1+slices.Index(changes, a.Change))
		}
		instructions, questions = append(instructions, fixedInstructions), append(questions, "The checks:"+checks.String())
	}
	findings := `The findings, each with the code around it where that is known. ">" marks the flagged lines.` + "\n" +
		Quote("findings", earlier.text.String()+current.text.String())
	return provider.Prompt{
		System: paragraphs(append(instructions, quotingRule)...),
		User:   paragraphs(findings, paragraphs(questions...)),
		Schema: encode(reflectSchema(wireAnswers{})),
	}
}

// A findingList shows each finding once, however many questions it is in.
type findingList struct {
	prefix string
	names  map[string]string
	text   strings.Builder
}

func (l *findingList) name(f finding.Finding, code string) string {
	const maxBodyBytes = 1200
	f.Body = wording.Excerpt(f.Body, maxBodyBytes)
	// As JSON, no text can pass for the start of another finding.
	data, _ := json.Marshal(show(f), jsontext.AllowInvalidUTF8(true)) // cannot fail
	shown := string(data)
	if l.names == nil {
		l.names = map[string]string{}
	}
	if l.names[shown] == "" {
		l.names[shown] = fmt.Sprint(l.prefix, len(l.names)+1)
		fmt.Fprintf(&l.text, "%s %s\n%s\n", l.names[shown], shown, code)
	}
	return l.names[shown]
}

func readAnswers(answer provider.Answer) (evolution.Answers, error) {
	if answer.Incomplete != "" {
		return evolution.Answers{}, errors.New(answer.Incomplete)
	}
	var wire wireAnswers
	object, err := jsonx.Isolate([]byte(finalWords(answer.Text)), "verdicts", "fixes")
	if object == nil {
		return evolution.Answers{}, cmp.Or(err, errors.New("it has no verdicts"))
	}
	if err := jsonx.Unmarshal(object, &wire); err != nil {
		return evolution.Answers{}, err
	}
	answers := evolution.Answers{Same: map[int]bool{}, Fixed: map[int]string{}}
	for _, v := range wire.Verdicts {
		earlier, repeated := answers.Same[v.Pair-1]
		answers.Same[v.Pair-1] = v.Same && (earlier || !repeated)
	}
	for _, f := range wire.Fixes {
		if earlier, repeated := answers.Fixed[f.Check-1]; !f.Fixed || repeated && earlier == "" {
			answers.Fixed[f.Check-1] = ""
		} else if f.Quote != "" {
			answers.Fixed[f.Check-1] = f.Quote
		}
	}
	return answers, nil
}
