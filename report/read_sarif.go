package report

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/samefind/samefind/finding"
)

const sarifVersion = "2.1.0"

var errNoRuns = errors.New(`the SARIF log has no "runs", so the analysis did not run: run the tool again`)

// sarifFormat is SARIF 2.1.0. The files beside this one read its parts.
type sarifFormat struct{}

func (sarifFormat) recognises(start *opening) bool {
	return start.has("runs", '[') || start.whole && start.has("version", '"')
}

func (sarifFormat) read(in *input) (review finding.Review, err error) {
	var version string
	for o := in.Object(); o.Next(); {
		switch {
		case o.Also("version"):
			version = looseText(in)
		case o.Also("runs") && in.Kind() == '[':
			review.Runs = readOthers(in, readSARIFRun)
		default:
			in.refuseOtherList(&o)
		}
	}
	switch known := version == "" || strings.HasPrefix(version, sarifVersion); {
	case !known && review.Runs == nil:
		err = errNoFindings // The version is another tool's.
	case !known:
		err = fmt.Errorf("the SARIF log has version %.20q: have the tool write %s", version, sarifVersion)
	case len(review.Runs) == 0:
		err = errNoRuns
	}
	return review, err
}

// A sarifRun holds a run until its end. Results refer to rules and artifacts
// that may come after them, so each finding waits with its references.
type sarifRun struct {
	findings   []finding.Finding
	driver     component
	extensions []component
	places     places
	failure    string
}

func readSARIFRun(in *input) finding.Run {
	var r sarifRun
	in.references = in.references[:0]
	for o := in.Object(); o.Next(); {
		switch {
		case o.Is("results"):
			r.findings = in.readList(func() { readResult(in) })
		case o.Is("tool"):
			r.readTool(in)
		case o.Is("artifacts"):
			r.places.artifacts = readOthers(in, readArtifact)
		case o.Is("originalUriBaseIds"):
			r.places.readBases(in)
		case o.Is("invocations"):
			in.List(func() { r.failure = cmp.Or(r.failure, readInvocation(in)) })
		case o.Is("externalPropertyFileReferences"):
			for o := in.Object(); o.Next(); {
				if o.Is("results") {
					r.failure = "its results are in other files, which are not read"
				}
			}
		}
	}
	if r.findings == nil {
		r.failure = cmp.Or(r.failure, `its SARIF has no "results", so the analysis did not run`)
	}
	for i := 0; i < len(r.findings) && in.Err() == nil; i++ {
		r.resolve(in, &r.findings[i], &in.references[i])
	}
	run := finding.Run{Producer: r.driver.name, Deterministic: true, Findings: r.findings}
	if r.failure != "" {
		run.Incomplete = cmp.Or(run.Producer, "the tool") + " failed: " + r.failure
	}
	return run
}

func (r *sarifRun) readTool(in *input) {
	for o := in.Object(); o.Next(); {
		switch {
		case o.Is("driver"):
			r.driver = readComponent(in)
		case o.Is("extensions"):
			r.extensions = readOthers(in, readComponent)
		}
	}
}

// readInvocation returns why an invocation failed, or "". SARIF says that a
// notification at level error means failure, whatever else the tool claims.
func readInvocation(in *input) string {
	var failure, notified string
	for o := in.Object(); o.Next(); {
		switch {
		case o.Is("executionSuccessful"):
			if !in.Bool() {
				failure = `"executionSuccessful" is false`
			}
		case o.Is("toolExecutionNotifications"), o.Is("toolConfigurationNotifications"):
			in.List(func() { notified = cmp.Or(notified, readErrorNotification(in)) })
		}
	}
	return cmp.Or(notified, failure)
}

// readErrorNotification returns a notification's text if its level is error.
func readErrorNotification(in *input) string {
	var (
		level string
		m     message
		where finding.Location
		file  artifact
	)
	for o := in.Object(); o.Next(); {
		switch {
		case o.Is("level"):
			level = in.Label()
		case o.Is("message"):
			m = readMessage(in)
		case o.Is("locations"):
			where, file = readLocations(in)
		}
	}
	if !strings.EqualFold(level, "error") {
		return ""
	}
	text := cmp.Or(finding.Finding{Title: m.text}.Headline(), "an error with no message")
	if where.Path = uriPath(file.uri); where.Path != "" {
		return where.String() + ": " + text
	}
	return text
}

// resolve completes a finding from the rest of its run.
func (r *sarifRun) resolve(in *input, f *finding.Finding, refs *references) {
	tool := &r.driver
	if n := int(refs.extension); 0 < n && n <= len(r.extensions) {
		tool = &r.extensions[n-1]
	}
	rule := tool.rule(refs.rule, f.RuleID)
	f.RuleID = cmp.Or(f.RuleID, rule.id)
	f.Category = cmp.Or(f.Category, rule.category)
	if !refs.graded {
		f.Severity = cmp.Or(rule.severity, f.Severity, rule.level, finding.Medium)
	}
	f.Path = r.places.path(refs.file, in.root)

	message, arguments := f.Title, []string(nil)
	if t := refs.template; t != nil {
		message, arguments = cmp.Or(message, rule.messages[t.id], tool.messages[t.id]), t.arguments
	}
	setMessage(f, in.expand(cmp.Or(message, rule.description, f.RuleID), arguments))
	in.text += len(f.Path) + len(f.RuleID)

	offset := int(refs.offset)
	if f.Title == "" {
		in.FailAt(offset, errNoMessage)
	}
	if in.text > finding.MaxRunBytes {
		in.FailAt(offset, fmt.Errorf("%w: a run holds at most 1 GiB of text: split the run", finding.ErrTooLarge))
	}
	in.check(*f, offset)
}
