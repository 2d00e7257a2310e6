package thread

import (
	"strings"

	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/internal/lazy"
	"github.com/samefind/samefind/internal/markdown"
)

// A status line starts with one of these, and a finding's text never does.
const (
	fixedSign    = "✅ "
	droppedSign  = "⚪ " // it no longer counts, but is not known to be fixed
	waivedSign   = "🔕 "
	reopenedSign = "🔁 "
	followUpSign = "➕ "
)

// closes reports whether a status line says that its findings no longer count.
func closes(status string) bool {
	return status != "" && !strings.HasPrefix(status, reopenedSign) && !strings.HasPrefix(status, followUpSign)
}

// status returns the line to say if some findings in a thread are closed or reopened
// now. Of several that are closed, it speaks for the one that is least surely gone. It is
// empty if nothing is known of them.
func (p *plan) status(a *assignment, ids []string) string {
	if live := p.live(a, ids); len(live) > 0 {
		if live[0].Status.Reported() {
			return p.statusLine(reopenedSign, "Reported again", "")
		}
		return p.statusLine(reopenedSign, "Counts again", "")
	}
	status := ""
	for _, id := range ids {
		switch r, into := p.rulingIn(a, id), p.mergedInto[id]; {
		case r == nil && into != "":
			status = p.statusLine(droppedSign, "A duplicate", "of "+p.linkToFinding(into))
		case r == nil:
		case r.Open():
			return p.statusLine(waivedSign, capitalized(string(r.State)), phrase(strings.TrimPrefix(r.Why, string(r.State)+" ")))
		case r.Outcome != evolution.Fixed:
			news, remark := closure(r.Tracked)
			status = p.statusLine(droppedSign, news, remark)
		case status == "":
			status = p.statusLine(fixedSign, noLongerPresent, "")
		}
	}
	return status
}

func (p *plan) statusLine(sign, news, remark string) string {
	line := sign + "**" + news + " as of " + p.head + "**"
	if remark != "" {
		line += " (" + remark + ")"
	}
	return line
}

func (p *plan) linkToFinding(id string) string {
	if home := p.home[id]; home != nil {
		return linkTo(home.Thread, markdown.Code(id))
	}
	return markdown.Code(id)
}

const noLongerPresent = "No longer present"

// closure says what became of a resolved finding, and no more than is known.
func closure(t evolution.Tracked) (news, remark string) {
	switch {
	case t.Outcome == evolution.Fixed:
		return noLongerPresent, ""
	case t.Outcome == evolution.FalsePositive:
		return "Withdrawn", "a false positive"
	case t.ClosedBy == evolution.ByDeletion:
		return "File deleted", ""
	case t.ClosedBy == evolution.ByLeavingDiff:
		return "Out of scope", "its file is no longer part of the pull request"
	case t.Outcome == evolution.NoLongerApplicable:
		return "No longer applicable", ""
	case t.ClosedBy == evolution.ByLapse:
		return "Lapsed", "reviews stopped reporting it, but nothing shows that it was fixed"
	case t.ClosedBy == evolution.ByFix:
		return "Code changed", "a newer finding may be the same problem"
	}
	return "No longer reported", ""
}

// A host's text may start with no such heading.
var (
	boldHeading   = lazy.Regexp(`^(\*\*.*\*\*)(\n|$)`)
	struckHeading = lazy.Regexp(`^~~(\*\*.*\*\*)~~`)
)

// withStatus puts a status line, if any, above a finding's text. One that closes
// the thread strikes out the heading.
func withStatus(status, text string) string {
	if closes(status) {
		text = boldHeading().ReplaceAllString(text, "~~$1~~$2")
	}
	return paragraphs(status, text)
}

// cutStatus undoes withStatus.
func cutStatus(text string) (string, string) {
	for _, sign := range []string{fixedSign, droppedSign, waivedSign, reopenedSign, followUpSign} {
		if strings.HasPrefix(text, sign) {
			status, rest, _ := strings.Cut(text, "\n\n")
			return status, struckHeading().ReplaceAllString(rest, "$1")
		}
	}
	return "", text
}
