package gitlab

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"time"

	gitlab "gitlab.com/gitlab-org/api/client-go/v3"

	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/provider/internal/forgeapi"
	"github.com/samefind/samefind/thread"
)

// Discussion implements [provider.Forge]. GitLab has no reviews with a text, so
// they are among the comments.
func (f *Forge) Discussion(ctx context.Context) (thread.Discussion, error) {
	us, err := f.us(ctx)
	if err != nil {
		return thread.Discussion{}, err
	}
	listed, err := list(ctx, f, "list the discussions", func(options ...gitlab.RequestOptionFunc) ([]*gitlab.Discussion, *gitlab.Response, error) {
		return f.client.Discussions.ListMergeRequestDiscussions(f.project, f.number, nil, options...)
	})
	if err != nil {
		return thread.Discussion{}, err
	}
	page, err := f.page(ctx)
	if err != nil {
		return thread.Discussion{}, err
	}
	var discussion thread.Discussion
	var general []*gitlab.Note
	users := map[string]int64{}
	for _, d := range listed {
		notes := slices.DeleteFunc(slices.Clone(d.Notes), func(note *gitlab.Note) bool { return note.System })
		for _, note := range notes {
			users[note.Author.Username], users[note.ResolvedBy.Username] = note.Author.ID, note.ResolvedBy.ID
		}
		// A comment that somebody answers turns into a discussion, and is still a comment.
		if len(notes) == 0 || notes[0].Position == nil {
			general = append(general, notes...)
			continue
		}
		first := notes[0]
		t := thread.Thread{
			ID: d.ID, URL: fmt.Sprintf("%s#note_%d", page, first.ID), Comments: comments(notes, us),
			Place: placeOf(first.Position), Commit: first.Position.HeadSHA,
			Resolved: !slices.ContainsFunc(notes, func(note *gitlab.Note) bool { return !note.Resolved }),
		}
		if by := first.ResolvedBy; t.Resolved {
			t.Resolver.Name, t.ResolvedByOther, t.ResolvedByPush = by.Username, by.ID != 0 && by.ID != us, resolvedByPush(first, d.Notes)
		}
		discussion.Threads = append(discussion.Threads, t)
	}
	slices.SortFunc(general, func(a, b *gitlab.Note) int { return cmp.Compare(a.ID, b.ID) })
	discussion.Comments = comments(general, us)
	return forgeapi.WithAccess(ctx, discussion, func(ctx context.Context, name string) (bool, error) { return f.canWrite(ctx, users[name]) })
}

// resolvedByPush reports whether GitLab resolved an outdated thread, which it does in the
// pusher's name. The API does not say so, but at that moment GitLab adds its own note to
// the thread, that the line has changed.
func resolvedByPush(first *gitlab.Note, notes []*gitlab.Note) bool {
	return slices.ContainsFunc(notes, func(note *gitlab.Note) bool {
		return note.System && (note.CreatedAt == nil || first.ResolvedAt == nil || note.CreatedAt.Sub(*first.ResolvedAt).Abs() < time.Minute)
	})
}

func placeOf(p *gitlab.NotePosition) finding.Location {
	var start gitlab.LinePosition
	if p.LineRange != nil && p.LineRange.StartRange != nil {
		start = *p.LineRange.StartRange
	}
	if p.NewLine == 0 && p.OldLine > 0 {
		return forgeapi.Place(p.OldPath, finding.OldSide, int(start.OldLine), int(p.OldLine))
	}
	return forgeapi.Place(p.NewPath, finding.NewSide, int(start.NewLine), int(p.NewLine))
}

func comments(notes []*gitlab.Note, us int64) []thread.Comment {
	var comments []thread.Comment
	for _, note := range notes {
		comments = append(comments, thread.Comment{
			ID: strconv.FormatInt(note.ID, 10), Ours: note.Author.ID == us, Author: thread.Account{Name: note.Author.Username}, Body: note.Body,
		})
	}
	return comments
}

// page returns the address of the merge request's page.
func (f *Forge) page(ctx context.Context) (string, error) {
	return f.webURL.Get(struct{}{}, func() (string, error) {
		request, err := f.mergeRequest(ctx)
		return cmp.Or(request, new(gitlab.MergeRequest)).WebURL, err
	})
}

// us returns the ID of the user that we write as.
func (f *Forge) us(ctx context.Context) (int64, error) {
	const what = "read the token's account"
	return f.account.Get(struct{}{}, func() (int64, error) {
		user, err := forgeapi.Read(ctx, f.api, what, func(ctx context.Context) (*gitlab.User, *gitlab.Response, error) {
			return f.client.Users.CurrentUser(once(ctx)...)
		})
		switch {
		case err != nil:
			return 0, err
		case user == nil || user.ID == 0:
			return 0, f.api.Fail(what, forgeapi.ErrNotAForge)
		}
		return user.ID, nil
	})
}
