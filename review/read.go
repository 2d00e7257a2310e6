package review

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/closing"
	"github.com/samefind/samefind/internal/intake"
	"github.com/samefind/samefind/internal/lazy"
	"github.com/samefind/samefind/internal/text"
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
// in Markdown or plain text: up to 16 MiB of JSON alone, else 512 KiB. Its findings
// are always kept, but the run is complete only if the answer
//
//   - is JSON alone, with no sign of failure; or
//   - says that it is complete, in the field or the line that [Request.Prompt] asks for; or
//   - is one sentence such as "No issues found."
//
// Nor is it complete if the model was stopped, or the diff hides the changes to a file
// that may be text. Git shows any file as binary if it holds a NUL or if .gitattributes says
// so. Only a file that is deleted, or named as an image, a font, an archive or the like, may
// go unseen. To leave another out of a review, leave it out of the diff.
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
		run.Unread = append(run.Unread, said.Unread...)
		if err == nil {
			run.Incomplete = cmp.Or(run.Incomplete, said.Incomplete)
		}
	}
	if invalid := intake.CheckRun(run); invalid != nil {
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

var thinking = lazy.Regexp(`(?s)^\s*<think(?:ing)?>.*?(?:</think(?:ing)?>|$)`)

// finalWords returns an answer without what a terminal or a local model adds.
func finalWords(answer string) string {
	answer = strings.ToValidUTF8(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(strings.TrimPrefix(answer, "\uFEFF")), "\uFFFD")
	return thinking().ReplaceAllString(text.Uncolour(answer), "")
}

// parse returns as much as could be read, even with an error.
func parse(answer string) (finding.Review, error) {
	if len(answer) > maxAnswerBytes {
		return finding.Review{}, fmt.Errorf("it is over %d MiB", maxAnswerBytes>>20)
	}
	if answer = finalWords(answer); strings.TrimSpace(answer) == "" {
		return finding.Review{}, errors.New("it is empty")
	}

	// As a linter's lines, a model's words would need no sign that they are complete.
	reader := report.Reader{Format: report.JSON}
	if answer = strings.TrimSpace(answer); answer[0] == '[' && json.Valid([]byte(answer)) {
		review, _ := reader.Review([]byte(`{"findings": ` + answer + `}`))
		return review, errors.New(`it is a bare list: ask for JSON that follows the schema`)
	}

	review, err := reader.Review([]byte(answer))
	if json.Valid([]byte(answer)) {
		return review, err
	}
	if len(answer) > maxProseBytes {
		return review, errors.New("it is over 512 KiB, and is not JSON alone")
	}
	answer, count, closed := closing.Cut(answer)
	told := readProse(answer)
	if len(review.Runs) > 0 {
		return review, cmp.Or(err, addWordsAround(&review.Runs[0], told))
	}
	if errors.Is(err, intake.ErrUnreadable) {
		switch {
		case closed:
			err = closing.Check(count, len(told))
		case isAllClear(answer):
			err = nil
		default:
			err = errUnstated
		}
	}
	return finding.Review{Runs: []finding.Run{{Findings: told}}}, err
}

var errUnstated = fmt.Errorf("nothing in it says that the review is complete: ask for JSON alone, or for the last line %q", closing.Form)

const nothingFound = `(?:(?:i )?(?:reviewed the (?:change|diff) and )?(?:found|see) (?:no|0)|i (?:did not|didn['’]t) find any|no)` +
	`(?: significant| blocking| actionable)? (?:issues|problems|findings|bugs|comments)` +
	`(?: (?:were )?(?:found|identified|detected))?(?: in (?:this|the) (?:change|diff|patch))?`

// allClear is the whole of an answer that has nothing to report. Any word more may
// be a reservation.
var allClear = lazy.Regexp(`(?i)^(?:(?:lgtm|looks good(?: to me)?)(?:[ ,:—–-]+` + nothingFound + `)?|` + nothingFound + `)[.!]?$`)

func isAllClear(answer string) bool { return allClear().MatchString(trim(plain(answer))) }

// addWordsAround adds the findings that are told around the JSON, if it lacks them.
// A model may review in words, and only quote JSON from the change.
func addWordsAround(run *finding.Run, told []finding.Finding) error {
	if len(told) == 0 || len(run.Findings) > 0 && gravest(told, finding.Unknown) <= gravest(run.Findings, finding.High) {
		return nil
	}
	run.Findings = append(run.Findings, told...)
	return errors.New("its words hold findings that its JSON lacks: ask for JSON alone")
}

// gravest returns the greatest severity, with a stand-in for one that is unknown.
func gravest(findings []finding.Finding, unknown finding.Severity) (severity finding.Severity) {
	for _, f := range findings {
		severity = max(severity, cmp.Or(f.Severity, unknown))
	}
	return severity
}
