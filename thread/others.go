package thread

import (
	"slices"
	"strings"

	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/digest"
	"github.com/samefind/samefind/policy"
)

// maxLinks is the most findings that the summary links to other reviewers' threads.
const maxLinks = 100

// Unmarked returns the threads of other reviewers in which one of our findings may have
// been said: those on a file that are open, or that our account opened. A first comment
// comes without its marker, if it has another publisher's.
func (s State) Unmarked() []Thread {
	var threads []Thread
	for _, t := range s.unmarked {
		if t.Place.Path == "" || len(t.Comments) == 0 {
			continue
		}
		first := t.Comments[0]
		text, m, marked := cutMarker(first.Body)
		// A copy of our own marker counts for nothing, and another publisher's thread
		// is its own to close.
		if t.Resolved && !first.Ours || marked && (m.publisher == s.publisher || saysClosed(t)) {
			continue
		}
		first.Body = text
		t.Comments = slices.Concat([]Comment{first}, t.Comments[1:])
		threads = append(threads, t)
	}
	return threads
}

// saysClosed reports whether the publisher of a thread has closed it.
func saysClosed(t Thread) bool {
	t.Comments = slices.Clone(t.Comments)
	for i := range t.Comments {
		t.Comments[i].Ours = t.Comments[i].Author == t.Comments[0].Author
	}
	_, m, _ := cutMarker(t.Comments[0].Body)
	other := State{publisher: m.publisher}
	return t.Resolved || other.readThread(t, new(packer)) != nil || len(other.threads) > 0 && other.threads[0].Closed
}

// saidElsewhere returns, by finding ID, the unmarked threads that say what a finding does.
// The summary remembers its links, so that they outlast a rewording.
func saidElsewhere(s State, u Update) map[string]Thread {
	bySum, said := map[string]Thread{}, map[string]Thread{}
	for _, t := range s.Unmarked() {
		bySum[digest.Short(t.ID)] = t
	}
	for id, thread := range u.Said {
		if t, ok := bySum[digest.Short(thread)]; ok {
			said[id] = t
		}
	}
	if s.summary != nil {
		for _, link := range s.summary.fields["said"] {
			sum, id, _ := strings.Cut(link, ".")
			if t, ok := bySum[sum]; ok {
				said[id] = t
			}
		}
	}
	return said
}

// linkToOther leaves a finding to another reviewer's thread that says it, or that says
// the one that it probably is.
func (p *plan) linkToOther(r *policy.Ruling) bool {
	t, ok := p.said[r.ID]
	if !ok {
		t, ok = p.said[r.Likely]
	}
	if ok = ok && len(p.linked) < maxLinks; ok {
		p.linked[r.ID] = t
	}
	return ok
}

// linksToKeep returns the summary's links, with those of the findings that this review
// skipped.
func (p *plan) linksToKeep() (links []string) {
	for _, f := range p.History.Findings {
		t, ok := p.linked[f.ID]
		if !ok && p.home[f.ID] == nil && (!f.Status.Reported() || !counts(p.rulings[f.ID])) {
			t, ok = p.said[f.ID]
		}
		if ok && len(links) < 2*maxLinks {
			links = append(links, digest.Short(t.ID)+"."+f.ID)
		}
	}
	return links
}

// alreadySaid returns the line that sends a reader to another reviewer's thread.
func alreadySaid(t Thread) string {
	by := ""
	if name := t.Comments[0].Author.Name; name != "" {
		by = " by " + phrase(name)
	}
	return "Already raised" + by + " in " + linkTo(t, place(finding.Location{Path: t.Place.Path, Line: t.Place.Line})) + "."
}

// linkTo makes text a link to a thread, if the forge gives its URL.
func linkTo(t Thread, text string) string {
	if t.URL == "" || len(t.URL) > maxPhraseBytes || strings.ContainsAny(t.URL, "<>| \n") {
		return text
	}
	return "[" + text + "](<" + t.URL + ">)"
}
