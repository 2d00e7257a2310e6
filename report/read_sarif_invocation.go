package report

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/wording"
)

// invocations holds what a run says of how its tool was run, and how it ended.
type invocations struct {
	succeeded bool   // one of them says so
	failure   string // why one of them failed, which goes first
	overrides []override
}

// An override gives a rule another level than its default.
type override struct {
	id    string
	refs  references
	level finding.Severity
}

// SARIF says that a notification at level error means failure, whatever else the
// tool claims.
func (v *invocations) readInvocation(in *input) {
	var (
		failure, notified string
		stated            bool
		status            int
	)
	for o := in.Object(); o.Next(); {
		switch {
		case o.Is("executionSuccessful"):
			if v.succeeded, stated = in.Bool(), true; !v.succeeded {
				failure = cmp.Or(failure, `"executionSuccessful" is false (if it says so whenever it finds anything, give --ignore-tool-failure)`)
			}
		case o.Also("exitSignalName"), o.Also("exitSignalNumber"), o.Also("processStartFailureMessage"):
			if value := readScalar(in); value != "" && value != "0" {
				failure = fmt.Sprintf("%q is %.80q", o.Name(), value)
			}
		case o.Also("exitCode"):
			status = in.Int()
		case o.Is("toolExecutionNotifications"), o.Is("toolConfigurationNotifications"):
			in.List(func() { notified = cmp.Or(notified, readErrorNotification(in)) })
		case o.Also("ruleConfigurationOverrides"):
			v.overrides = append(v.overrides, readOthers(in, readOverride)...)
		}
	}
	if !stated && status != 0 && status != 1 { // Linters exit with 1 for findings.
		failure = cmp.Or(failure, fmt.Sprintf("it ended with status %d", status))
	}
	v.failure = cmp.Or(v.failure, notified, failure)
}

func readOverride(in *input) (v override) {
	for o := in.Object(); o.Next(); {
		switch {
		case o.Is("descriptor"):
			v.id = v.refs.readRule(in)
		case o.Is("configuration"):
			v.level = finding.ParseSeverity(readLabelAt(in, "level"))
		}
	}
	return v
}

// readErrorNotification returns a notification's text if its level is error.
func readErrorNotification(in *input) string {
	var (
		level string
		m     message
		where physicalLocation
	)
	for o := in.Object(); o.Next(); {
		switch {
		case o.Is("level"):
			level = in.Label()
		case o.Is("message"):
			m = readMessage(in)
		case o.Is("locations"):
			where = readLocations(in)
		}
	}
	if !strings.EqualFold(level, "error") {
		return ""
	}
	text := cmp.Or(wording.Headline(finding.Finding{Title: m.text}), "an error with no message")
	if where.Path = uriPath(where.file.uri); where.Path != "" {
		return where.String() + ": " + text
	}
	return text
}
