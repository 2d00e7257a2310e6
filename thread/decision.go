package thread

import (
	"slices"

	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/internal/digest"
)

// A decision is somebody's attempt to dismiss findings.
type decision struct {
	key    string
	by     Account
	reason string
	// ids are the findings that it names. With none, it is about those that its
	// thread showed.
	ids []string
	// resolve is true if it was made by resolving the thread.
	resolve bool
	// fault says why it counts for nothing.
	fault string
}

// readDecisions finds the commands in a discussion, and the threads that people resolved.
func (s *State) readDecisions(d Discussion) {
	s.decisions = map[string][]decision{}
	for _, t := range s.threads {
		s.decisions[t.ID] = commandsIn(t.Comments, true)
		if t.Resolved && t.decidedByPerson() {
			resolve := decision{key: digest.Short("resolve " + t.ID + " " + t.Resolver.Name), by: t.Resolver, resolve: true}
			resolve.fault = resolve.check(true)
			s.decisions[t.ID] = append(s.decisions[t.ID], resolve)
		}
	}
	for _, t := range s.unmarked {
		found := commandsIn(t.Comments, false)
		if slices.ContainsFunc(t.Comments, hasMarker) { // one with no ID is for that publisher
			found = slices.DeleteFunc(found, func(d decision) bool { return d.ids == nil })
		}
		s.decisions[outsideOurThreads] = append(s.decisions[outsideOurThreads], found...)
	}
	s.decisions[outsideOurThreads] = append(s.decisions[outsideOurThreads], commandsIn(slices.Concat(d.Comments, d.Reviews), false)...)
}

// outsideOurThreads stands for a thread's ID where a command is in no thread of ours.
const outsideOurThreads = "\x00"

func (d decision) check(inThread bool) (fault string) {
	switch {
	case !d.by.CanWrite:
		return "the forge does not show that they have write access"
	case d.ids == nil && !inThread:
		return "outside a finding's thread it needs the finding's ID"
	case d.reason == "" && !d.resolve:
		return "it gives no reason"
	}
	return ""
}

// keysIn returns the keys of the decisions that are about whatever a thread shows. That
// takes in those of people who may be given write access later.
func (s State) keysIn(thread string) (keys []string) {
	for _, d := range s.decisions[thread] {
		if d.ids == nil {
			keys = append(keys, d.key)
		}
	}
	return keys
}

// Dismissals returns, by finding ID, what people with write access have dismissed and
// not taken back, for [evolution.Facts]. They do so by resolving a thread, or by the
// command "/samefind dismiss REASON" in it, or with IDs before the reason anywhere.
func (s State) Dismissals() map[string][]evolution.Dismissal {
	all := map[string][]evolution.Dismissal{}
	add := func(id string, d decision, outdated bool, seen *evolution.Tracked) {
		if d.fault != "" || slices.ContainsFunc(all[id], func(earlier evolution.Dismissal) bool { return earlier.Key == d.key }) {
			return
		}
		dismissal := evolution.Dismissal{Key: d.key, By: d.by.Name, Reason: d.reason, Outdated: outdated}
		// A summary from before dismissals may have outlived a change to the code.
		if seen != nil && seen.ID == id && s.summary != nil && !s.summary.fields.Has("dismissed") && d.resolve {
			dismissal.Record = &seen.Record
		}
		all[id] = append(all[id], dismissal)
	}
	newest := map[string]string{}
	for _, t := range s.threads {
		for _, id := range t.ids() {
			newest[id] = t.ID
		}
	}
	for _, t := range s.threads {
		for _, d := range s.decisions[t.ID] {
			for _, id := range d.ids {
				add(id, d, false, nil)
			}
			if d.ids != nil || d.fault != "" {
				continue
			}
			for _, id := range t.ids() {
				if seen, all := t.shownBefore(d.key, id); seen != nil {
					add(id, d, !all || newest[id] != t.ID, seen)
				}
			}
		}
	}
	for _, d := range s.decisions[outsideOurThreads] {
		for _, id := range d.ids {
			add(id, d, false, nil)
		}
	}
	return all
}

// shownBefore returns the last report of a finding that a thread showed when a decision
// was made, or nil, and whether the thread has shown no other since.
func (t *ourThread) shownBefore(key, id string) (seen *evolution.Tracked, all bool) {
	for i := range t.reports {
		if r := &t.reports[i]; slices.Contains(r.ids, id) {
			if slices.Contains(r.After, key) {
				return seen, false
			}
			seen = &r.Finding
		}
	}
	return seen, true
}

// Dismissed returns the IDs of the findings whose thread a person has resolved, unless
// the forge names somebody who lacks write access. It suits a host that cannot tell who
// did; any other should use [State.Dismissals].
func (s State) Dismissed() []string {
	var ids []string
	for _, t := range s.threads {
		if t.Resolved && t.decidedByPerson() && (t.Resolver.CanWrite || t.Resolver.Name == "") {
			ids = append(ids, t.ids()...)
		}
	}
	return ids
}
