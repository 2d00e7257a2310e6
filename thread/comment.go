package thread

import (
	"strings"

	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/markdown"
	"github.com/samefind/samefind/policy"
)

// A status line starts with one of these, and a finding's text never does.
const (
	closedSign   = "✅ "
	waivedSign   = "🔕 "
	reopenedSign = "🔁 "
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

// status returns the line to say if a thread with these findings is closed or
// reopened now. It is empty if nothing is known of them.
func (p *plan) status(ids []string) string {
	asOf := " as of " + phrase(p.PullRequest.Head) + "**"
	if live := p.live(ids); len(live) > 0 {
		if live[0].Status.Reported() {
			return reopenedSign + "**Reported again" + asOf
		}
		return reopenedSign + "**Counts again" + asOf
	}
	status := ""
	for _, id := range ids {
		switch r := p.rulings[id]; {
		case r == nil:
		case r.Open():
			return waivedSign + "**" + capitalized(string(r.State)) + asOf + " (" + phrase(strings.TrimPrefix(r.Why, string(r.State)+" ")) + ")"
		case r.Outcome == evolution.FalsePositive:
			status = closedSign + "**No longer present" + asOf + " (a false positive)"
		default:
			status = closedSign + "**No longer present" + asOf
		}
	}
	return status
}

// withStatus puts a status line, if any, above a finding's text. One that closes
// the thread strikes out the heading.
func withStatus(status, text string) string {
	if status != "" && !strings.HasPrefix(status, reopenedSign) {
		heading, rest, _ := strings.Cut(text, "\n\n")
		text = paragraphs("~~"+heading+"~~", rest)
	}
	return paragraphs(status, text)
}

// cutStatus undoes withStatus.
func cutStatus(text string) (string, string) {
	for _, sign := range []string{closedSign, waivedSign, reopenedSign} {
		if strings.HasPrefix(text, sign) {
			status, rest, _ := strings.Cut(text, "\n\n")
			heading, rest, _ := strings.Cut(rest, "\n\n")
			return status, paragraphs(strings.Trim(heading, "~"), rest)
		}
	}
	return "", text
}

func place(l finding.Location) string { return fit(l.String(), maxPhraseBytes, markdown.Code) }

func severityName(s finding.Severity) string {
	if s == finding.Unknown {
		return "Unrated"
	}
	return capitalized(s.String())
}
