package thread

import (
	"regexp"
	"strings"

	"github.com/samefind/samefind/evolution"
)

// A status line starts with one of these, and a finding's text never does.
const (
	closedSign   = "✅ "
	waivedSign   = "🔕 "
	reopenedSign = "🔁 "
)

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

// A host's text may start with no such heading.
var (
	boldHeading   = regexp.MustCompile(`^(\*\*.*\*\*)(\n|$)`)
	struckHeading = regexp.MustCompile(`^~~(\*\*.*\*\*)~~`)
)

// withStatus puts a status line, if any, above a finding's text. One that closes
// the thread strikes out the heading.
func withStatus(status, text string) string {
	if status != "" && !strings.HasPrefix(status, reopenedSign) {
		text = boldHeading.ReplaceAllString(text, "~~$1~~$2")
	}
	return paragraphs(status, text)
}

// cutStatus undoes withStatus.
func cutStatus(text string) (string, string) {
	for _, sign := range []string{closedSign, waivedSign, reopenedSign} {
		if strings.HasPrefix(text, sign) {
			status, rest, _ := strings.Cut(text, "\n\n")
			return status, struckHeading.ReplaceAllString(rest, "$1")
		}
	}
	return "", text
}
