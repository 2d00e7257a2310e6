package report

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/closing"
	"github.com/samefind/samefind/internal/fence"
	"github.com/samefind/samefind/internal/jsonx"
	"github.com/samefind/samefind/internal/lazy"
)

// An outcome is what a file says of whether its producer finished.
//
// A complete review is stated, never inferred. So where this file lists words,
// they are those that let a run pass, and any other fails it.
type outcome struct {
	complete bool   // the file says that it is
	failure  string // why it is not, which goes first
	// objection is the key of a conclusion against the change. That needs a finding.
	objection string
}

func (o *outcome) fail(reason string) { o.failure = cmp.Or(o.failure, reason) }

// failTool fails the run of a linter that seems to have crashed.
func (in *input) failTool(reason string) {
	if !in.IgnoreToolFailure {
		in.fail(reason)
	}
}

// otherMember reads a top-level member that is not particular to one format.
func (in *input) otherMember(o *jsonx.Object) {
	also := func(keys ...string) bool { return slices.ContainsFunc(keys, o.Also) }
	switch {
	case o.Is("incomplete"):
		in.failure = cmp.Or(readFailure(in, "no reason given"), in.failure)
	case also("error", "errors", "error_message", "is_error", "exception", "failure", "refusal"):
		in.fail(readFailure(in, "the producer reported an error"))
	case also("truncated", "partial", "timed_out", "failed", "skipped", "aborted"):
		if isTrue(readScalar(in)) {
			in.fail(fmt.Sprintf("its %q is true: run it again", o.Name()))
		}
	case o.Also("complete"):
		if in.complete = isTrue(readScalar(in)); !in.complete {
			in.fail(`its "complete" is not true, so the reviewer did not finish: run it again`)
		}
	case also("status", "success", "ok", "completed", "stop_reason", "finish_reason"):
		in.noteStatus(o.Name(), readScalar(in))
	case also("state", "outcome", "result"):
		if word := looseText(in); !strings.Contains(word, " ") { // More words are a summary.
			in.noteStatus(o.Name(), word)
		}
	case o.Also("exit_code"):
		if status := readScalar(in); status == "1" { // as linters exit when they find anything
			in.objection = o.Name()
		} else if status != "0" {
			in.noteStatus(o.Name(), status)
		}
	default:
		in.refuseOtherList(o)
	}
}

func (o *outcome) noteStatus(key, word string) {
	switch {
	case word == "", isTrue(word), isFavourable(word):
	case isAdverse(word):
		o.objection = key
	default:
		o.fail(fmt.Sprintf("its %q is %.40q, which is no sign of success: run it again", key, word))
	}
}

// readFailure reads why a run failed. Any value that is not empty means that it
// did; one that is not text stands for the given reason.
func readFailure(in *input, reason string) string {
	if in.Kind() == '"' {
		return strings.TrimSpace(in.Text())
	}
	switch string(bytes.Join(bytes.Fields(in.Raw()), nil)) {
	case "false", "0", "{}", "[]":
		return ""
	}
	return reason
}

func isTrue(word string) bool { return strings.EqualFold(word, "true") }

// isFavourable reports whether a status or a verdict says that all went well.
func isFavourable(word string) bool {
	return oneOf(word, "ok", "200", "success", "successful", "succeeded", "complete", "completed", "done", "finished", "stop", "end_turn",
		"pass", "passed", "clean", "approve", "approved", "lgtm", "comment", "patch is correct",
		string(finding.LooksGood), string(finding.MergeReady), string(finding.MergeCaution)) != ""
}

// isAdverse reports whether a status says that a finished review found problems.
func isAdverse(word string) bool {
	return oneOf(word, "changes_requested", "request_changes", "needs_changes", "issues_found", string(finding.NeedsAttention)) != ""
}

const unstated = `text stands around its findings, and nothing says that the review is complete: give the JSON alone, or add "complete": true to it`

// checkAround fails a document that other text stands around, which may be a
// refusal or a crash, unless the producer says that it finished.
func (in *input) checkAround(before, after string, byLinter bool) {
	before, after = fence.Trim(before, after)
	if _, count, ok := closing.Cut(after); ok {
		if err := closing.Check(count, len(in.findings)); err != nil {
			in.fail(err.Error())
		}
		return
	}
	for line := range strings.Lines(before + "\n" + after) {
		switch line = strings.TrimSpace(line); {
		case line == "", in.complete, byLinter && isChatter(line):
		case byLinter:
			in.failTool("other text stands around the tool's report, and may be that of a crash: have the tool write the report to a file")
		default:
			in.fail(unstated)
		}
	}
}

// echoed matches the lines with which npm starts a script.
var echoed = lazy.Regexp(`^(?:\s*> .*\n)*`)

// chatter is what a linter that works prints beside its findings: npm's echo of
// the command, a rule, and counts or a score.
var chatter = lazy.Regexp(`^> |^[\d\s^~*=-]+$|^#+ \S+$|^\* [\w-]+: \d+$|^\d+ {2,}[A-Z]+\d+ |rated at -?[\d.]+/10|` +
	`(?i:^(?:found |\W+|no fixes available \()?\d+ (?:issue|error|warning|problem|note|fixable|hidden fix)|^cc1\w*: \w+ warnings being treated as errors$)`)

func isChatter(line string) bool { return chatter().MatchString(line) }
