package thread

import (
	"cmp"
	"maps"
	"slices"

	"github.com/samefind/samefind/evolution"
)

// Feedback is how people have answered a finding. Anyone may have written a reply, so
// quote it to a model as data, and mind whether its author can write.
type Feedback struct {
	// Replies are other accounts' comments after the finding in its threads, oldest first.
	Replies []Comment `json:"replies,omitempty"`
	// ThumbsUp and ThumbsDown count the reactions to the comments that show it.
	ThumbsUp   int `json:"thumbs_up,omitzero"`
	ThumbsDown int `json:"thumbs_down,omitzero"`
	// Dismissal is the one that holds for it in the state's history, or nil.
	Dismissal *evolution.Dismissal `json:"dismissal,omitempty"`
}

// Feedback returns people's answers by finding ID. Findings with none are left out.
func (s State) Feedback() map[string]Feedback {
	all, current := map[string]Feedback{}, mergesIn(s.History)
	change := func(id string, apply func(*Feedback)) {
		id = cmp.Or(current[id], id)
		f := all[id]
		apply(&f)
		all[id] = f
	}
	for _, t := range s.threads {
		var shown []string
		for _, c := range t.Comments {
			here := t.idsIn(c)
			for _, id := range here {
				if c.ThumbsUp+c.ThumbsDown > 0 {
					change(id, func(f *Feedback) { f.ThumbsUp, f.ThumbsDown = f.ThumbsUp+c.ThumbsUp, f.ThumbsDown+c.ThumbsDown })
				}
			}
			if shown = distinct(append(shown, here...)); !c.Ours {
				for _, id := range shown {
					change(id, func(f *Feedback) { f.Replies = append(f.Replies, c) })
				}
			}
		}
	}
	for _, t := range s.History.Findings {
		if d, ok := t.Dismissed(); ok {
			d.Record = nil
			change(t.ID, func(f *Feedback) { f.Dismissal = &d })
		}
	}
	return all
}

// Comments returns, by finding ID, the IDs of our comments in threads that show it.
func (s State) Comments() map[string][]string {
	comments, current := map[string][]string{}, mergesIn(s.History)
	for _, t := range s.threads {
		for _, c := range t.Comments {
			for _, id := range t.idsIn(c) {
				id = cmp.Or(current[id], id)
				comments[id] = slices.Compact(append(comments[id], c.ID))
			}
		}
	}
	return comments
}

// idsIn returns the IDs of the findings that a comment of the thread shows.
func (t *ourThread) idsIn(c Comment) (ids []string) {
	for _, r := range t.reports {
		if c.Ours && r.comment == c.ID {
			ids = append(ids, r.ids...)
		}
	}
	return distinct(ids)
}

func distinct(ids []string) []string { return slices.Compact(slices.Sorted(slices.Values(ids))) }

// mergesIn maps the ID of each finding that was merged into another to that one's.
func mergesIn(h evolution.History) map[string]string {
	into := map[string]string{}
	for i := range h.Findings {
		for _, id := range h.Findings[i].Merged {
			into[id] = h.Findings[i].ID
		}
	}
	return into
}

// A Link says where on a pull request findings are discussed.
type Link struct {
	// URL is the thread's. It is empty if the forge gives none.
	URL string   `json:"url"`
	IDs []string `json:"ids"`
	// Ours is false for another reviewer's thread that says what the findings do.
	Ours bool `json:"ours"`
	// Closed is true if the thread is resolved, or we have said that it is done with.
	Closed bool `json:"closed"`
}

// Links returns our threads, oldest first, and then those that the summary links to.
func (s State) Links() []Link {
	links := []Link{}
	for _, t := range s.threads {
		links = append(links, Link{URL: t.URL, IDs: t.ids(), Ours: true, Closed: t.Closed || t.Resolved})
	}
	said := saidElsewhere(s, Update{})
	for _, id := range slices.Sorted(maps.Keys(said)) {
		links = append(links, Link{URL: said[id].URL, IDs: []string{id}, Closed: said[id].Resolved})
	}
	return links
}
