package providertest

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"sync"

	"github.com/samefind/samefind/diff"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/limit"
	"github.com/samefind/samefind/provider"
	"github.com/samefind/samefind/thread"
)

// A Forge is a pull request in memory. A test plays its author with
// [Forge.Push], and other people with the methods that start with Person or Stranger. It is
// safe for concurrent use, but its fields may be set only while it is idle.
type Forge struct {
	// Capabilities starts with every write on. A write that needs one that is off
	// is refused.
	Capabilities thread.Capabilities
	// BeforeWrite and AfterWrite, if set, are called around each write, and an
	// error from either is what Apply returns.
	BeforeWrite, AfterWrite func(thread.Write) error
	// BeforeRead, if set, is called with the name of each method that reads the
	// pull request, such as "Diff", and an error from it is what that returns.
	BeforeRead func(method string) error
	// ResolveOutdated has a push resolve the open threads on the files that it changes.
	ResolveOutdated bool

	repository

	mu         sync.Mutex
	discussion thread.Discussion
	checks     map[string][]thread.Check // by commit
	writes     []thread.Write
	lastID     int
}

var _ provider.Forge = (*Forge)(nil)

// NewForge returns a pull request that changes nothing yet, on a base branch
// with the given files, by path.
func NewForge(base map[string]string) *Forge {
	f := &Forge{
		Capabilities: thread.Capabilities{Resolve: true, Reply: true, FileThreads: true, Ranges: true},
		checks:       map[string][]thread.Check{},
	}
	f.base = f.commit("", base)
	f.head = f.base
	return f
}

// PullRequest implements [provider.Forge].
func (f *Forge) PullRequest(ctx context.Context) (thread.PullRequest, error) {
	if err := f.reading(ctx, "PullRequest"); err != nil {
		return thread.PullRequest{}, err
	}
	base, head := f.ends()
	return thread.PullRequest{ID: "example.com/acme/shop#1", Head: head, Base: base, Target: base, Capabilities: f.Capabilities}, nil
}

// Diff implements [provider.Forge]. Each file has one hunk, from its first
// change to its last, and a rename shows as a deletion and an addition.
func (f *Forge) Diff(ctx context.Context) ([]byte, error) {
	if err := f.reading(ctx, "Diff"); err != nil {
		return nil, err
	}
	return f.patch(), nil
}

// Commits implements [provider.Forge].
func (f *Forge) Commits(ctx context.Context) ([]thread.Commit, error) {
	if err := f.reading(ctx, "Commits"); err != nil {
		return nil, err
	}
	return f.log(), nil
}

// Discussion implements [provider.Forge].
func (f *Forge) Discussion(ctx context.Context) (thread.Discussion, error) {
	if err := f.reading(ctx, "Discussion"); err != nil {
		return thread.Discussion{}, err
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	d := f.discussion
	d.Threads, d.Comments, d.Reviews = slices.Clone(d.Threads), slices.Clone(d.Comments), slices.Clone(d.Reviews)
	for i := range d.Threads {
		d.Threads[i].Comments = slices.Clone(d.Threads[i].Comments)
	}
	return d, nil
}

// Checks implements [provider.Forge].
func (f *Forge) Checks(ctx context.Context, head string) ([]thread.Check, error) {
	if err := f.reading(ctx, "Checks"); err != nil {
		return nil, err
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	return slices.Clone(f.checks[head]), nil
}

func (f *Forge) reading(ctx context.Context, method string) error {
	if err := ctx.Err(); err != nil || f.BeforeRead == nil {
		return err
	}
	return f.BeforeRead(method)
}

// Apply implements [provider.Forge]. It is as strict as the strictest forge: it
// refuses a long body, a line outside the diff, and another author's comment.
func (f *Forge) Apply(ctx context.Context, w thread.Write) error {
	err := ctx.Err()
	for _, step := range []func(thread.Write) error{f.BeforeWrite, f.admit, f.store, f.AfterWrite} {
		if err == nil && step != nil {
			err = step(w)
		}
	}
	return err
}

// Writes returns every write that has been made, in order.
func (f *Forge) Writes() []thread.Write {
	f.mu.Lock()
	defer f.mu.Unlock()
	return slices.Clone(f.writes)
}

func (f *Forge) admit(w thread.Write) error {
	switch {
	case len(w.Body) > limit.CommentBytes:
		return fmt.Errorf("a body of %d bytes is too long", len(w.Body))
	case w.Action == thread.Reply && !f.Capabilities.Reply,
		(w.Action == thread.Resolve || w.Action == thread.Reopen) && !f.Capabilities.Resolve:
		return fmt.Errorf("%s: %w", w.Action, provider.ErrNotPermitted)
	case w.Action == thread.Open && !f.inDiff(w.Anchor, w.EndLine):
		return provider.ErrBadAnchor
	}
	return nil
}

func (f *Forge) inDiff(a thread.Anchor, endLine int) bool {
	d, err := diff.Parse(f.patch())
	if err != nil {
		return false
	}
	side, number := finding.NewSide, a.NewLine
	if number == 0 {
		side, number = finding.OldSide, a.OldLine
	}
	i := slices.IndexFunc(d.Files, func(file *diff.File) bool { return file.NewPath == a.Path || file.OldPath == a.Path })
	if i < 0 || number == 0 {
		return i >= 0 && f.Capabilities.FileThreads
	}
	line, hunk := d.Files[i].Line(number, side)
	if _, endHunk := d.Files[i].Line(endLine, side); endLine != 0 && (!f.Capabilities.Ranges || endLine <= number || endHunk != hunk) {
		return false
	}
	return line.New == a.NewLine && line.Old == a.OldLine
}

func (f *Forge) store(w thread.Write) error {
	f.mu.Lock()
	defer f.mu.Unlock()
	if err := f.change(w, fakeBot); err != nil {
		return err
	}
	f.writes = append(f.writes, w)
	return nil
}

// change makes a write as our account or as a person.
func (f *Forge) change(w thread.Write, by thread.Account) error {
	d, ours := &f.discussion, by == fakeBot
	if w.Action == thread.Open && !ours && !f.Capabilities.Reply {
		w = f.asReply(w)
	}
	t := slices.IndexFunc(d.Threads, func(t thread.Thread) bool { return t.ID == w.Thread })
	if t < 0 && slices.Contains([]thread.Action{thread.Reply, thread.Edit, thread.Resolve, thread.Reopen}, w.Action) {
		return fmt.Errorf("there is no thread %q", w.Thread)
	}
	f.lastID++
	comment := thread.Comment{ID: strconv.Itoa(f.lastID), Ours: ours, Author: by, Body: w.Body}
	switch w.Action {
	case thread.Open:
		d.Threads = append(d.Threads, thread.Thread{
			ID: "t" + comment.ID, URL: "https://example.com/acme/shop/pull/1#" + comment.ID,
			Place: placeOf(w.Anchor), Commit: w.Head, Comments: []thread.Comment{comment},
		})
	case thread.Reply:
		d.Threads[t].Comments = append(d.Threads[t].Comments, comment)
	case thread.Edit:
		return edit(d.Threads[t].Comments, w, by)
	case thread.Resolve:
		setResolver(&d.Threads[t], by)
	case thread.Reopen:
		setResolver(&d.Threads[t], thread.Account{})
	case thread.PostComment:
		d.Comments = append(d.Comments, comment)
	case thread.EditComment:
		return edit(d.Comments, w, by)
	case thread.PostReview:
		d.Reviews = append(d.Reviews, comment)
	case thread.SetCheck:
		others := slices.DeleteFunc(f.checks[w.Head], func(c thread.Check) bool { return c.Name == w.Check.Name })
		f.checks[w.Head] = append(others, w.Check)
	default:
		return fmt.Errorf("unknown action %q", w.Action)
	}
	return nil
}

func edit(comments []thread.Comment, w thread.Write, by thread.Account) error {
	i := slices.IndexFunc(comments, func(c thread.Comment) bool { return c.ID == w.Comment && c.Author == by })
	if i < 0 {
		return fmt.Errorf("%s has no comment %q: %w", by.Name, w.Comment, provider.ErrNotPermitted)
	}
	comments[i].Body = w.Body
	return nil
}
