package review

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/provider"
	"github.com/samefind/samefind/report"
)

// The sizes past which an answer is not read.
const (
	maxAnswerBytes = 16 << 20
	maxProseBytes  = 512 << 10 // for one that is not JSON alone
)

// Read turns a model's answer to the request into a review with one run.
//
// The answer may be JSON, bare or wrapped in a code fence or prose, or a review
// in Markdown or plain text: up to 16 MiB of JSON alone, else 512 KiB. The run is
// incomplete if the model did not finish, if the answer cannot be read whole, or if
// the diff hides a change; see [CheckDiff]. It has no findings, and is complete,
// only if the answer says so.
//
// The producer, head and coverage are the request's, whatever the answer claims.
// A context ID that the request did not supply is removed from its finding, and
// named among the missing validations.
func (r Request) Read(answer provider.Answer) finding.Review {
	review, err := parse(answer.Text)
	run := finding.Run{Producer: r.Producer, Head: r.Head, Incomplete: answer.Incomplete, Findings: []finding.Finding{}}
	for _, said := range review.Runs {
		run.Findings = append(run.Findings, said.Findings...)
		run.Dispositions = append(run.Dispositions, said.Dispositions...)
		run.Incomplete = cmp.Or(run.Incomplete, said.Incomplete)
	}
	if invalid := run.Validate(); invalid != nil {
		run.Findings, err = []finding.Finding{}, invalid
	}
	if err != nil {
		run.Incomplete = cmp.Or(run.Incomplete, "cannot read the model's answer: "+err.Error())
	}
	if r.Diff != nil {
		run = placeIn(r.Diff, run)
	}
	if run.Incomplete != "" {
		review, run.Dispositions = finding.Review{}, nil // A failed review concludes nothing.
	}

	supplied := make([]string, len(r.Context))
	for i, c := range r.Context {
		supplied[i] = c.ID
	}
	run, rejected := evolution.CheckProvenance(run, supplied)
	if len(rejected) > 0 {
		review.MissingValidations = append(review.MissingValidations, fmt.Sprintf("Cited context that was not supplied: %q", rejected))
	}
	if unseen := binaryFiles(r.Diff); len(unseen) > 0 {
		review.MissingValidations = append(review.MissingValidations, "Binary files were not reviewed: "+strings.Join(unseen, ", "))
	}
	review.Runs = []finding.Run{run}
	return review
}

var (
	thinking = pattern(`(?s)^\s*<think(?:ing)?>.*?(?:</think(?:ing)?>|$)`)
	colour   = pattern(`\x1b\[[0-9;?]*[A-Za-z]`)
)

// finalWords returns an answer without what a terminal or a local model adds.
func finalWords(text string) string {
	text = strings.ToValidUTF8(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(strings.TrimPrefix(text, "\uFEFF")), "\uFFFD")
	return thinking().ReplaceAllString(colour().ReplaceAllString(text, ""), "")
}

// parse returns as much as could be read, even with an error.
func parse(text string) (finding.Review, error) {
	if len(text) > maxAnswerBytes {
		return finding.Review{}, fmt.Errorf("it is over %d MiB", maxAnswerBytes>>20)
	}
	if text = finalWords(text); strings.TrimSpace(text) == "" {
		return finding.Review{}, errors.New("it is empty")
	}

	review, err := report.ReadReview([]byte(text))
	switch {
	case errors.Is(err, report.ErrNoJSON):
		findings, err := readProse(text)
		return finding.Review{Runs: []finding.Run{{Findings: findings}}}, err
	case err == nil && !json.Valid([]byte(text)):
		err = checkWordsAround(text, review.Runs[0].Findings)
	}
	return review, err
}

// checkWordsAround compares the prose around JSON with the JSON's findings. A
// model may refuse and still print the empty form, or review in words and quote
// JSON from the change.
func checkWordsAround(text string, stated []finding.Finding) error {
	told, err := readProse(text)
	switch {
	case errors.Is(err, errLongProse), errors.Is(err, errRefused), errors.Is(err, errOpenFence):
		return err
	case len(told) > 0 && len(stated) == 0, gravest(told, finding.Unknown) > gravest(stated, finding.High):
		return errors.New("its words hold findings that its JSON lacks")
	}
	return nil
}

// gravest returns the greatest severity, with a stand-in for one that is unknown.
func gravest(findings []finding.Finding, unknown finding.Severity) (severity finding.Severity) {
	for _, f := range findings {
		severity = max(severity, cmp.Or(f.Severity, unknown))
	}
	return severity
}
