package thread

import (
	"fmt"
	"strings"

	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/fence"
	"github.com/samefind/samefind/internal/lazy"
	"github.com/samefind/samefind/internal/markdown"
	"github.com/samefind/samefind/internal/secret"
	"github.com/samefind/samefind/internal/wording"
	"github.com/samefind/samefind/policy"
)

// explain returns all that a reader needs of one reported finding, with at most limit
// bytes of its text, for a thread on a spot. The summary has the empty spot.
func (p *plan) explain(r *policy.Ruling, on spot, places string, limit int) string {
	shown := p.shown(r, on, limit)
	f := shown.Finding
	heading := severityName(f.Severity)
	if f.Title != "" {
		heading += ": " + f.Title
	}
	suggestion := f.Suggestion
	if strings.Contains(suggestion, "\n") {
		suggestion = "**Suggestion:**\n\n" + suggestion
	} else if suggestion != "" {
		suggestion = "**Suggestion:** " + suggestion
	}
	standard := paragraphs("**"+heading+"**", f.Body, suggestion, places, footer(r))
	if p.RenderFinding == nil {
		return standard
	}
	return hostsText(p.RenderFinding(shown, standard), standard, max(limit, len(standard))+maxAddedBytes)
}

// maxAddedBytes is how much longer a host may always make a finding's text.
const maxAddedBytes = 2_000

// shown returns a ruling whose text is inert Markdown, of at most limit bytes.
func (p *plan) shown(r *policy.Ruling, on spot, limit int) policy.Ruling {
	shown, given := *r, r.Finding
	f := &shown.Finding
	f.Title, shown.Title = "", phrase(r.Title)
	if title := strings.TrimSpace(given.Title); title != "" {
		f.Title = phrase(wording.Headline(given))
		if title != wording.Headline(given) {
			given.Body = paragraphs(title, given.Body)
		}
	}
	// A suggestion that is cut has no closing fence, and so stays plain code.
	render := func(text string) string {
		if strings.Contains(text, secret.Mask) { // to commit a mask would break the code
			return markdown.Block(text)
		}
		return markdown.Suggesting(text, p.suggestionFence(given.Location, on))
	}
	if isBareCode(given.Suggestion) {
		f.Suggestion = fit(strings.TrimRight(given.Suggestion, "\r\n"), limit/3, markdown.Fenced)
	} else {
		f.Suggestion = fit(given.Suggestion, limit/3, render)
	}
	f.Body = fit(given.Body, limit-len(f.Suggestion), render)
	return shown
}

var (
	// proseSign is a list item, a code span, a link, or the end of a sentence.
	proseSign = lazy.Regexp("(?m)^(?:[-*] |\\d+\\. )|`|\\]\\(http|\\pL\\.\\r?$")
	// codeSign is an indented line that is no list item, an added line, or a statement's end.
	codeSign = lazy.Regexp(`(?m)^[ \t]+[^-*\d\s]|^\+|[;{}]\r?$`)
)

// isBareCode reports whether a suggestion is several lines of code with no fence of their
// own. In doubt it is: prose in a code block is only plain, and code as prose is mangled.
func isBareCode(suggestion string) bool {
	var scanner fence.Scanner
	for line := range strings.Lines(suggestion) {
		if scanner.Code(line) {
			return false
		}
	}
	return strings.Contains(strings.TrimSpace(suggestion), "\n") && (codeSign().MatchString(suggestion) || !proseSign().MatchString(suggestion))
}

// suggestionFence returns what opens a suggestion that is one click. It is empty unless
// the thread spans the very code that is flagged, since that is what the forge replaces.
func (p *plan) suggestionFence(flagged finding.Location, on spot) string {
	switch above := flagged.LastLine() - flagged.Line; {
	case on.Lines == "" || on.Lines != p.linesSum(flagged):
		return ""
	case above > 0 && p.PullRequest.Capabilities.CountedSuggestions:
		return fmt.Sprintf("suggestion:-%d+0", above)
	}
	return "suggestion"
}

func footer(r *policy.Ruling) string {
	var parts []string
	if r.Record.Rule != "" {
		parts = append(parts, fit(r.Record.Rule, maxPhraseBytes, markdown.Code))
	}
	if by := strings.Trim(strings.Join(r.Reporters, ", "), ", "); by != "" {
		parts = append(parts, "reported by "+phrase(by))
	}
	parts = append(parts, markdown.Code(r.ID))
	return "<sub>" + strings.Join(parts, " · ") + "</sub>"
}

// hostsSummary returns the host's text for a summary or a review, if it has one.
func (p *plan) hostsSummary(standard string) string {
	if p.RenderSummary == nil {
		return standard
	}
	open := make([]policy.Ruling, len(p.counting))
	for i, r := range p.counting {
		open[i] = p.shown(r, spot{}, maxDetailBytes)
	}
	return hostsText(p.RenderSummary(open, standard), standard, maxReviewBytes)
}

// hostsText returns what a host has rendered, in a form that is not mistaken for a
// marker or a status line when it is read back.
func hostsText(text, standard string, limit int) string {
	text = markdown.DefuseMarkers(strings.TrimSpace(text))
	if status, _ := cutStatus(text); status != "" {
		text = "&#8203;" + text // a space of no width
	}
	if text == "" || len(text) > limit {
		return standard
	}
	return text
}
