package providertest

import (
	"cmp"
	"slices"

	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/thread"
)

// The accounts on a [Forge].
var (
	fakeBot        = thread.Account{Name: "bot", CanWrite: true}
	fakeMaintainer = thread.Account{Name: "dev", CanWrite: true}
	fakeStranger   = thread.Account{Name: "guest"}
)

// PersonWrites makes a write as "dev", who has write access: it opens, answers,
// resolves or reopens a thread, or posts or edits a comment.
func (f *Forge) PersonWrites(w thread.Write) error { return f.writeAs(fakeMaintainer, w) }

// StrangerWrites is like [Forge.PersonWrites], as "guest", who has no write access.
func (f *Forge) StrangerWrites(w thread.Write) error { return f.writeAs(fakeStranger, w) }

func (f *Forge) writeAs(by thread.Account, w thread.Write) error {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.change(w, by)
}

// PersonDeletes removes the comment or the thread that has the given ID.
func (f *Forge) PersonDeletes(id string) {
	f.mu.Lock()
	defer f.mu.Unlock()
	d, named := &f.discussion, func(c thread.Comment) bool { return c.ID == id }
	d.Comments = slices.DeleteFunc(d.Comments, named)
	for i := range d.Threads {
		d.Threads[i].Comments = slices.DeleteFunc(d.Threads[i].Comments, named)
	}
	d.Threads = slices.DeleteFunc(d.Threads, func(t thread.Thread) bool { return t.ID == id || len(t.Comments) == 0 })
}

// PersonReacts adds a thumbs-up or a thumbs-down to a comment in a thread.
func (f *Forge) PersonReacts(comment string, up bool) {
	f.mu.Lock()
	defer f.mu.Unlock()
	for _, t := range f.discussion.Threads {
		switch i := slices.IndexFunc(t.Comments, func(c thread.Comment) bool { return c.ID == comment }); {
		case i < 0:
		case up:
			t.Comments[i].ThumbsUp++
		default:
			t.Comments[i].ThumbsDown++
		}
	}
}

// Push adds a commit that replaces the given files, and returns its ID. Empty
// content deletes a file.
func (f *Forge) Push(files map[string]string) string {
	f.mu.Lock()
	defer f.mu.Unlock()
	for i := range f.discussion.Threads {
		t := &f.discussion.Threads[i]
		if _, changed := files[t.Place.Path]; changed && f.ResolveOutdated && !t.Resolved {
			setResolver(t, fakeMaintainer)
			t.ResolvedByPush = true
		}
	}
	return f.push(files)
}

// setResolver resolves a thread or, given the zero Account, reopens it.
func setResolver(t *thread.Thread, by thread.Account) {
	t.Resolved, t.Resolver, t.ResolvedByPush = by.Name != "", by, false
	t.ResolvedByOther = t.Resolved && by != fakeBot
}

// asReply turns a person's comment under a single thread of ours into a reply, as a
// forge that has no replies shows it.
func (f *Forge) asReply(w thread.Write) thread.Write {
	above := slices.DeleteFunc(slices.Clone(f.discussion.Threads), func(t thread.Thread) bool { return !t.Comments[0].Ours || t.Place != placeOf(w.Anchor) })
	if len(above) == 1 {
		w.Action, w.Thread = thread.Reply, above[0].ID
	}
	return w
}

func placeOf(a thread.Anchor) finding.Location {
	at := finding.Location{Path: a.Path, Line: cmp.Or(a.NewLine, a.OldLine)}
	if a.NewLine == 0 && a.OldLine > 0 {
		at.Side = finding.OldSide
	}
	return at
}
