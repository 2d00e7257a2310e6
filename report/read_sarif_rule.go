package report

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/lazy"
)

// A component is a tool's driver or one of its extensions.
type component struct {
	name     string
	version  string
	rules    []rule
	byID     map[string]ordinal
	messages map[string]string
}

type rule struct {
	id, description string
	level           finding.Severity
	messages        map[string]string
	info            *finding.RuleInfo // nil if there is nothing to say
	properties
}

// rule finds a rule by index or by ID. Some tools write index 0 for every rule,
// so an ID goes first. It returns the zero rule if there is none.
func (c *component) rule(n ordinal, id string) rule {
	inRange := 0 < n && int(n) <= len(c.rules)
	if inRange && (id == "" || id == c.rules[n-1].id) {
		return c.rules[n-1]
	}
	parent, _, _ := strings.Cut(id, "/") // "CA5350/md5" is a case of CA5350
	if n := cmp.Or(c.byID[id], c.byID[parent]); n > 0 {
		return c.rules[n-1]
	}
	return rule{}
}

func readComponent(in *input) component {
	c := component{byID: map[string]ordinal{}}
	for o := in.Object(); o.Next(); {
		switch {
		case o.Is("name"):
			c.name = in.Text()
		case o.Also("version"):
			c.version = cmp.Or(looseText(in), c.version)
		case o.Also("semanticVersion"):
			c.version = cmp.Or(c.version, looseText(in))
		case o.Is("globalMessageStrings"):
			c.messages = readTemplates(in)
		case o.Is("rules"):
			c.rules = readOthers(in, readRule)
		}
	}
	for i := range c.rules {
		c.byID[c.rules[i].id] = ordinal(i + 1)
	}
	delete(c.byID, "")
	return c
}

func readRule(in *input) (r rule) {
	var info finding.RuleInfo
	for o := in.Object(); o.Next(); {
		switch {
		case o.Is("id"):
			r.id = in.Label()
		case o.Is("shortDescription"):
			r.description = readMessage(in).text
		case o.Also("fullDescription") && in.Kind() == '{':
			info.Description = readMessage(in).text
		case o.Also("help") && in.Kind() == '{':
			info.Help = readMessage(in).text
		case o.Also("helpUri"):
			info.HelpURI = looseText(in)
		case o.Is("defaultConfiguration"):
			r.level = finding.ParseSeverity(readLabelAt(in, "level"))
		case o.Is("messageStrings"):
			r.messages = readTemplates(in)
		case o.Is("properties"):
			r.properties = readProperties(in)
		}
	}
	info.Summary, info.Tags, info.SecurityScore = r.description, r.tags, r.score
	if info.Summary+info.Description+info.Help+info.HelpURI != "" || info.Tags != nil || info.SecurityScore > 0 {
		r.info = &info
	}
	return r
}

// properties are what the property bag of a rule or a result says.
type properties struct {
	severity finding.Severity
	graded   bool
	category string
	tags     []string
	score    float64
}

// readProperties matches keys exactly, since a bag may hold any others.
func readProperties(in *input) (p properties) {
	for o := in.Object(); o.Next(); {
		switch o.Name() {
		case severityProperty:
			p.severity, p.graded = finding.ParseSeverity(looseText(in)), true
		case "security-severity":
			if p.score = readScore(looseText(in)); p.score > 0 && !p.graded {
				p.severity, p.graded = scoreSeverity(p.score), true
			}
		case "tags":
			p.tags = looseTexts(in)
			p.category = tagCategory(p.tags)
		}
	}
	return p
}

// readScore reads a CVSS score, or the word that Semgrep may write instead. None is 0.
func readScore(text string) float64 {
	if severity := finding.ParseSeverity(text); severity != finding.Unknown {
		text = grades[severity].score
	}
	if score, _ := strconv.ParseFloat(text, 64); score > 0 {
		return min(score, 10)
	}
	return 0
}

// scoreSeverity returns a score's band, as GitHub has them.
func scoreSeverity(score float64) finding.Severity {
	switch {
	case score >= 9:
		return finding.Blocker
	case score >= 7:
		return finding.High
	case score >= 4:
		return finding.Medium
	}
	return finding.Low
}

var cweTag = lazy.Regexp(`(?i)\bcwe-0*(\d+)`)

// tagCategory returns the first CWE among tags or, failing that, "security" if
// that is one of them.
func tagCategory(tags []string) (category string) {
	for _, tag := range tags {
		if match := cweTag().FindStringSubmatch(tag); match != nil {
			return "CWE-" + match[1]
		}
		if strings.EqualFold(tag, "security") {
			category = "security"
		}
	}
	return category
}
