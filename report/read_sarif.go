package report

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/intake"
	"github.com/samefind/samefind/internal/limit"
)

const sarifVersion = "2.1.0"

var errNoRuns = errors.New(`the SARIF log has no "runs", so the analysis did not run: run the tool again`)

// sarifFormat is SARIF 2.1.0. The files beside this one read its parts.
type sarifFormat struct{}

func (sarifFormat) recognises(start *opening) bool {
	return start.has("runs", '[') || start.whole && start.has("version", '"') && foreignOutputOf(start) < 0
}

func (sarifFormat) read(in *input) (review finding.Review, err error) {
	for o := in.Object(); o.Next(); {
		switch {
		case o.Also("version"):
			if version := looseText(in); !strings.HasPrefix(version, sarifVersion) {
				err = fmt.Errorf("the SARIF log has version %.20q: have the tool write %s (for Roslyn, ErrorLog=FILE,version=2.1)", version, sarifVersion)
			}
		case o.Also("runs") && in.Kind() == '[':
			if err != nil {
				return review, err // Its results have another shape.
			}
			in.complete = true // until a run does not say so
			review.Runs = readOthers(in, readSARIFRun)
		default:
			in.otherMember(&o)
		}
	}
	switch {
	case err != nil && review.Runs == nil:
		err = errNoFindings // The version is another tool's.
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
	invocations
	levels map[string]finding.Severity // by rule, from the overrides
}

func readSARIFRun(in *input) finding.Run {
	var (
		r                 sarifRun
		failure, category string
	)
	in.references = in.references[:0]
	for o := in.Object(); o.Next(); {
		switch {
		case o.Is("results"):
			r.findings = in.readList(func() { readResult(in) })
		case o.Is("tool"):
			r.readTool(in)
		case o.Is("automationDetails"):
			category = readCategory(in)
		case o.Is("artifacts"):
			r.places.artifacts = readOthers(in, readArtifact)
		case o.Is("originalUriBaseIds"):
			r.places.readBases(in)
		case o.Is("invocations"):
			in.List(func() { r.readInvocation(in) })
		case o.Is("externalPropertyFileReferences"):
			for o := in.Object(); o.Next(); {
				if o.Is("results") {
					failure = "its results are in other files, which are not read"
				}
			}
		}
	}
	if r.findings == nil {
		failure = cmp.Or(failure, `its SARIF has no "results", so the analysis did not run`)
	}
	if !in.IgnoreToolFailure {
		failure = cmp.Or(r.failure, failure)
	}
	in.complete = in.complete && r.succeeded
	r.applyOverrides()
	for i := 0; i < len(r.findings) && in.Err() == nil; i++ {
		r.resolve(in, &r.findings[i], &in.references[i])
	}
	run := finding.Run{Producer: r.driver.name, Category: category, Version: r.driver.version, Deterministic: true, Findings: r.findings}
	if failure != "" {
		run.Incomplete = cmp.Or(run.Producer, "the tool") + " failed: " + failure
	}
	return run
}

// readCategory returns an automation's ID up to its last slash. The rest names one run.
func readCategory(in *input) (category string) {
	for o := in.Object(); o.Next(); {
		if o.Also("id") {
			id := looseText(in)
			category = id[:max(strings.LastIndexByte(id, '/'), 0)]
		}
	}
	return category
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

// component returns the extension that a reference names, or else the driver.
func (r *sarifRun) component(refs *references) *component {
	if n := int(refs.extension); 0 < n && n <= len(r.extensions) {
		return &r.extensions[n-1]
	}
	return &r.driver
}

// applyOverrides works out the level that this run gives each overridden rule.
func (r *sarifRun) applyOverrides() {
	r.levels = map[string]finding.Severity{}
	for _, o := range r.overrides {
		if id := cmp.Or(o.id, r.component(&o.refs).rule(o.refs.rule, "").id); id != "" {
			r.levels[id] = o.level
		}
	}
}

// resolve completes a finding from the rest of its run.
func (r *sarifRun) resolve(in *input, f *finding.Finding, refs *references) {
	tool := r.component(refs)
	rule := tool.rule(refs.rule, f.RuleID)
	f.RuleID = cmp.Or(f.RuleID, rule.id)
	f.Category = cmp.Or(f.Category, rule.category)
	if !refs.graded {
		f.Severity = cmp.Or(rule.severity, f.Severity, r.levels[f.RuleID], rule.level, finding.Medium)
	}
	f.RuleInfo = rule.info
	if refs.score > 0 && (rule.info == nil || refs.score != rule.info.SecurityScore) {
		f.RuleInfo = new(*cmp.Or(rule.info, &finding.RuleInfo{}))
		f.RuleInfo.SecurityScore = refs.score
	}
	f.Path = r.places.path(*refs.file, in.Root)
	in.anchored = in.anchored || r.places.anchored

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
	if in.text > limit.RunBytes {
		in.FailAt(offset, fmt.Errorf("%w: a run holds at most 1 GiB of text: split the run", finding.ErrTooLarge))
	}
	if err := intake.CheckFinding(f); err != nil {
		in.FailAt(offset, err)
	}
}
