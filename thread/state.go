package thread

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/samefind/samefind/evolution"
)

const maxPublisherBytes = 200

// A State is what one publisher's markers on a pull request say. Make one with
// [Read].
type State struct {
	// History is what to track the next review against. If the summary has been
	// deleted, it is as much as the threads remember.
	History evolution.History
	// Reviewed is the head of the last complete review, or "" if there was none.
	Reviewed string

	publisher string
	threads   []ourThread
	unmarked  []Thread
	decisions map[string][]decision // by the ID of our thread that they are in
	summary   *ourComment           // nil if there is none
	pages     []ourComment
	reviews   []ourComment
}

// An ourComment is a comment whose author, marker and publisher all agree.
type ourComment struct {
	marker
	id, text string
}

// Read finds a publisher's markers in a discussion. One that is damaged, or of a
// newer version, is an error: to pass over it would repeat threads and drop open
// findings.
func Read(d Discussion, publisher string) (State, error) {
	if publisher == "" || len(publisher) > maxPublisherBytes {
		return State{}, fmt.Errorf("the publisher's name has %d bytes: name one of 1 to %d", len(publisher), maxPublisherBytes)
	}
	s := State{publisher: publisher}
	var packer packer
	for _, t := range d.Threads {
		if err := s.readThread(t, &packer); err != nil {
			return State{}, fmt.Errorf("thread %s: %w", t.ID, err)
		}
	}
	s.readDecisions(d)
	comments, err := s.ours(slices.Concat(d.Comments, d.Reviews))
	if err != nil {
		return State{}, err
	}
	for _, c := range comments {
		switch c.kind {
		case summaryKind: // two jobs that race may each post one, and the first stands
			s.summary = cmp.Or(s.summary, &c)
		case pageKind:
			s.pages = append(s.pages, c)
		case reviewKind:
			s.reviews = append(s.reviews, c)
		}
	}
	if s.summary == nil {
		s.History = s.recovered()
		return s, nil
	}
	if s.History, err = s.loadHistory(); err != nil {
		return State{}, fmt.Errorf("the summary, comment %s: %w; restore it, or delete the summary to carry on from the threads alone", s.summary.id, err)
	}
	s.Reviewed = s.summary.fields.Get("reviewed")
	return s, nil
}

func (s State) ours(comments []Comment) ([]ourComment, error) {
	var ours []ourComment
	for _, c := range comments {
		if !c.Ours {
			continue
		}
		text, m, ok := cutMarker(c.Body)
		if !ok || m.publisher != s.publisher {
			continue
		}
		if m.version != markerVersion {
			return nil, fmt.Errorf("comment %s has a marker of version %.9s, and this samefind reads version %s: upgrade it", c.ID, m.version, markerVersion)
		}
		ours = append(ours, ourComment{m, c.ID, text})
	}
	return ours, nil
}

// recovered returns the history that the threads hold.
func (s State) recovered() evolution.History {
	var open, resolved []evolution.Tracked
	seen := map[string]bool{"": true}
	for _, t := range slices.Backward(s.threads) {
		for _, r := range slices.Backward(t.reports) {
			f := r.Finding
			if seen[f.ID] {
				continue
			}
			seen[f.ID] = true
			if (t.Closed || closes(r.status)) && !strings.HasPrefix(r.status, waivedSign) {
				f.Status, f.Outcome = evolution.Resolved, evolution.Unknown
				resolved = append(resolved, f)
			} else {
				open = append(open, f)
			}
		}
	}
	return evolution.History{Findings: append(open, resolved...)}
}
