package report

import (
	"cmp"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/policy"
	"github.com/samefind/samefind/taxonomy"
)

const (
	// severityProperty keeps our severity, which SARIF's three levels cannot.
	severityProperty = "samefind/severity"
	maxGitHubResults = 25_000
)

type sarifText struct {
	Text string `json:"text"`
}

type sarifRule struct {
	ID               string    `json:"id"`
	ShortDescription sarifText `json:"shortDescription"`
	FullDescription  sarifText `json:"fullDescription"`
	Help             sarifText `json:"help"`
	HelpURI          string    `json:"helpUri,omitempty"`
	Properties       struct {
		Tags             []string `json:"tags,omitempty"`
		SecuritySeverity string   `json:"security-severity,omitempty"`
	} `json:"properties,omitzero"`
}

type sarifResult struct {
	RuleID              string          `json:"ruleId"`
	RuleIndex           int             `json:"ruleIndex"`
	Level               string          `json:"level"`
	Message             sarifText       `json:"message"`
	Locations           []sarifLocation `json:"locations,omitempty"`
	RelatedLocations    []sarifLocation `json:"relatedLocations,omitempty"`
	PartialFingerprints struct {
		V1 string `json:"samefind/v1"`
	} `json:"partialFingerprints"`
	BaselineState string             `json:"baselineState,omitempty"`
	Suppressions  []sarifSuppression `json:"suppressions,omitzero"`
	Properties    struct {
		ID       string            `json:"samefind/id"`
		Severity finding.Severity  `json:"samefind/severity"`
		State    policy.State      `json:"samefind/state,omitempty"`
		Status   evolution.Status  `json:"samefind/status"`
		Outcome  evolution.Outcome `json:"outcome,omitempty"`
		ClosedBy evolution.Closure `json:"closed_by,omitempty"`
	} `json:"properties"`
}

type sarifSuppression struct {
	Kind          string `json:"kind"`
	Justification string `json:"justification,omitempty"`
}

type sarifLocation struct {
	ID       int `json:"id,omitzero"`
	Physical struct {
		Artifact struct {
			URI  string `json:"uri"`
			Base string `json:"uriBaseId,omitempty"`
		} `json:"artifactLocation"`
		Region struct {
			StartLine   int `json:"startLine"`
			StartColumn int `json:"startColumn,omitzero"`
			EndLine     int `json:"endLine,omitzero"`
			EndColumn   int `json:"endColumn,omitzero"`
		} `json:"region,omitzero"`
	} `json:"physicalLocation"`
}

func checkSARIF(out *output, result policy.Result) {
	writeSARIF(out, alertsOf(result), func(a alert, r *sarifResult) {
		r.BaselineState = baselineState(a.Ruling)
		r.Suppressions = []sarifSuppression{} // on every result, or it means "unknown"
		switch a.State {
		case policy.Baselined, policy.Dismissed:
			r.Suppressions = append(r.Suppressions, sarifSuppression{"external", a.Why})
		case policy.Ignored:
			r.Suppressions = append(r.Suppressions, sarifSuppression{"inSource", a.Why})
		}
	})
}

// checkGitHubSARIF leaves out what GitHub would show as an open alert, since it
// reads neither suppressions nor baseline states. It also leaves out
// primaryLocationLineHash, which GitHub's upload action computes itself.
func checkGitHubSARIF(out *output, result policy.Result) {
	alerts := slices.DeleteFunc(alertsOf(result), alert.hidden)
	if len(alerts) > maxGitHubResults {
		out.err = fmt.Errorf("%w: %d findings, and GitHub code scanning takes 25,000: accept some in a baseline", finding.ErrTooLarge, len(alerts))
		return
	}
	writeSARIF(out, alerts, func(a alert, r *sarifResult) {
		r.Locations = []sarifLocation{toSARIFLocation(a.anchor())}
	})
}

// writeSARIF writes a log of one run. The profile puts the last touches to each
// result.
func writeSARIF(out *output, alerts []alert, profile func(alert, *sarifResult)) {
	byRule := map[string][]alert{}
	for _, a := range alerts {
		byRule[a.rule()] = append(byRule[a.rule()], a)
	}
	rules := slices.Sorted(maps.Keys(byRule))

	out.print(`{"$schema":"https://json.schemastore.org/sarif-2.1.0.json","version":"`, sarifVersion, `","runs":[{`,
		`"tool":{"driver":{"name":"samefind","informationUri":"https://github.com/samefind/samefind","rules":`)
	jsonList(out, rules, func(id string) sarifRule { return toSARIFRule(id, byRule[id]) })
	out.print(`}},"results":`)
	jsonList(out, alerts, func(a alert) sarifResult {
		r := toSARIFResult(a)
		r.RuleIndex, _ = slices.BinarySearch(rules, r.RuleID)
		profile(a, &r)
		return r
	})
	out.print("}]}\n")
}

// toSARIFRule describes a rule as its linter did, or else as the taxonomy does. GitHub
// takes a security grade only from the rule, so that has the worst of its alerts'.
func toSARIFRule(id string, alerts []alert) sarifRule {
	var (
		info  *finding.RuleInfo
		worst finding.Severity
		score float64
	)
	for _, a := range alerts {
		if worst = max(worst, a.severity()); a.Finding.RuleInfo != nil {
			info, score = cmp.Or(info, a.Finding.RuleInfo), max(score, a.Finding.RuleInfo.SecurityScore)
		}
	}
	info = cmp.Or(info, &finding.RuleInfo{})
	// A linter's text has its braces doubled already, if the linter does that.
	summary := cmp.Or(info.Summary, toSARIFText(cmp.Or(descriptions()[id], id)).Text)
	description := cmp.Or(info.Description, summary)
	rule := sarifRule{ID: id, ShortDescription: sarifText{summary}, FullDescription: sarifText{description}, Help: sarifText{cmp.Or(info.Help, description)}}
	if uri, err := url.Parse(info.HelpURI); err == nil && (uri.Scheme == "https" || uri.Scheme == "http") {
		rule.HelpURI = uri.String()
	}

	const mostTags = 19 // GitHub takes 20.
	tags := slices.Clone(info.Tags[:min(len(info.Tags), mostTags)])
	switch {
	case score > 0:
		tags, rule.Properties.SecuritySeverity = append(tags, "security"), strconv.FormatFloat(score, 'f', 1, 64)
	case strings.HasPrefix(id, "sec."):
		tags, rule.Properties.SecuritySeverity = append(tags, "security"), grades[worst].score
	}
	slices.Sort(tags)
	rule.Properties.Tags = slices.Compact(tags)
	return rule
}

func toSARIFResult(a alert) sarifResult {
	f := a.Finding
	message := strings.TrimSpace(f.Title + "\n\n" + f.Body)
	if f.Suggestion != "" {
		message += "\n\nSuggestion: " + f.Suggestion
	}
	r := sarifResult{RuleID: a.rule(), Level: grades[a.severity()].level, Message: toSARIFText(message)}
	if f.Path != "" {
		r.Locations = []sarifLocation{toSARIFLocation(f.Location)}
	}
	for _, also := range a.AlsoAt {
		if also.Path != "" {
			related := toSARIFLocation(also)
			related.ID = len(r.RelatedLocations) + 1 // the schema wants no two alike
			r.RelatedLocations = append(r.RelatedLocations, related)
		}
	}
	r.PartialFingerprints.V1 = a.fingerprint
	r.Properties.ID, r.Properties.Severity, r.Properties.State, r.Properties.Status = a.ID, f.Severity, a.State, a.Status
	r.Properties.Outcome, r.Properties.ClosedBy = a.Outcome, a.ClosedBy
	return r
}

func toSARIFText(text string) sarifText {
	return sarifText{strings.ReplaceAll(strings.ReplaceAll(text, "{", "{{"), "}", "}}")}
}

func toSARIFLocation(l finding.Location) (wire sarifLocation) {
	file, region := &wire.Physical.Artifact, &wire.Physical.Region
	if isAbsoluteURI(l.Path) {
		file.URI = (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(l.Path, "/")}).String()
	} else {
		file.URI, file.Base = (&url.URL{Path: l.Path}).String(), "%SRCROOT%"
	}
	if l.Line == 0 || l.Side == finding.OldSide { // old lines are not lines of this file
		return wire
	}
	region.StartLine, region.StartColumn = l.Line, l.Column
	if l.EndLine >= l.Line {
		region.EndLine = l.EndLine
	}
	if l.EndColumn > 0 {
		region.EndColumn = l.EndColumn + 1
	}
	return wire
}

func baselineState(r *policy.Ruling) string {
	switch {
	case r.Status == evolution.Resolved:
		return "absent"
	case r.State == policy.Baselined:
		return "unchanged"
	case r.Status == evolution.New, r.Status == evolution.Reopened:
		return "new"
	case r.Changes != 0:
		return "updated"
	}
	return "unchanged"
}

// descriptions holds those of the built-in rules, by ID.
var descriptions = sync.OnceValue(func() map[string]string {
	byID := map[string]string{}
	for _, rule := range taxonomy.Default().Rules() {
		byID[rule.ID] = rule.Description
	}
	return byID
})
