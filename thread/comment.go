package thread

import (
	"strings"

	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/markdown"
	"github.com/samefind/samefind/policy"
)

// Limits on Markdown, in bytes.
const (
	maxTextBytes   = 30_000 // a finding's body and suggestion, in a thread
	maxPhraseBytes = 600    // a title, path or reason
	maxPlacesBytes = 4_000
)

// describe returns the comment about a thread's live findings. Anchor is that of
// its subject.
func describe(live []*policy.Ruling, anchor string) (string, subject) {
	lead := live[0]
	var others []finding.Location
	for _, r := range live {
		others = append(append(others, r.Finding.Location), r.AlsoAt...)
	}
	// The forge follows the line that a thread is on, so that one goes unsaid.
	places := placesOf(others, anchor != anchorSum(lead))

	f := lead.Finding
	gist := paragraphs(f.Severity.String(), places)
	if lead.Record.Secret {
		gist += "secret" // so that one found out later is masked
	} else if lead.Record.Deterministic {
		gist = paragraphs(gist, f.Title, f.Body, f.Suggestion)
	}
	kept := lead.Tracked
	kept.Status, kept.ContextIDs = evolution.Persisting, nil
	return explain(lead, places, maxTextBytes), subject{Finding: kept, Anchor: anchor, Gist: checksum(gist), Suggests: f.Suggestion != ""}
}

// placesOf lists the locations after the first, and that one too if asked.
func placesOf(locations []finding.Location, withFirst bool) string {
	var at, also string
	if withFirst && locations[0].Path != "" {
		at = "At: " + place(locations[0])
	}
	seen := map[string]bool{locations[0].String(): true}
	var others []finding.Location
	for _, l := range locations[1:] {
		if !seen[l.String()] {
			seen[l.String()] = true
			others = append(others, l)
		}
	}
	if len(others) > 0 {
		also = "Also at: " + list(others, ", ", maxPlacesBytes, place)
	}
	return paragraphs(at, also)
}

// explain returns all that a reader needs of a reported finding, with at most
// limit bytes of its text.
func explain(r *policy.Ruling, places string, limit int) string {
	f := r.Finding
	heading := severityName(f.Severity)
	if title := strings.TrimSpace(f.Title); title != "" {
		heading += ": " + phrase(f.Headline())
		if title != f.Headline() {
			f.Body = paragraphs(title, f.Body)
		}
	}
	if strings.Contains(strings.TrimSpace(f.Suggestion), "\n") && !strings.Contains(f.Suggestion, "```") {
		f.Suggestion = "```\n" + strings.TrimRight(f.Suggestion, "\r\n") // lines with no fence of their own are code
	}
	suggestion := fit(f.Suggestion, limit/3, markdown.Block)
	if strings.Contains(suggestion, "\n") {
		suggestion = "**Suggestion:**\n\n" + suggestion
	} else if suggestion != "" {
		suggestion = "**Suggestion:** " + suggestion
	}
	body := fit(f.Body, limit-len(suggestion), markdown.Block)
	return paragraphs("**"+heading+"**", body, suggestion, places, footer(r))
}

func footer(r *policy.Ruling) string {
	var parts []string
	if r.Record.Rule != "" {
		parts = append(parts, fit(r.Record.Rule, maxPhraseBytes, markdown.Code))
	}
	if by := strings.Trim(strings.Join(r.Reporters, ", "), ", "); by != "" {
		parts = append(parts, "reported by "+phrase(by))
	}
	if len(parts) == 0 {
		return ""
	}
	return "<sub>" + strings.Join(parts, " · ") + "</sub>"
}

func place(l finding.Location) string { return fit(l.String(), maxPhraseBytes, markdown.Code) }

func severityName(s finding.Severity) string {
	if s == finding.Unknown {
		return "Unrated"
	}
	return capitalized(s.String())
}
