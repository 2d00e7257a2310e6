package gitlab

import (
	"cmp"
	"context"
	"slices"
	"strconv"

	gitlab "gitlab.com/gitlab-org/api/client-go/v3"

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
	var discussion thread.Discussion
	var general []*gitlab.Note
	for _, d := range listed {
		notes := slices.DeleteFunc(d.Notes, func(note *gitlab.Note) bool { return note.System })
		// A comment that somebody answers turns into a discussion, and is still a comment.
		if len(notes) == 0 || notes[0].Position == nil {
			general = append(general, notes...)
			continue
		}
		resolved := !slices.ContainsFunc(notes, func(note *gitlab.Note) bool { return !note.Resolved })
		by := notes[0].ResolvedBy.ID
		discussion.Threads = append(discussion.Threads, thread.Thread{
			ID:              d.ID,
			Comments:        comments(notes, us),
			Resolved:        resolved,
			ResolvedByOther: resolved && by != 0 && by != us,
		})
	}
	slices.SortFunc(general, func(a, b *gitlab.Note) int { return cmp.Compare(a.ID, b.ID) })
	discussion.Comments = comments(general, us)
	return discussion, nil
}

func comments(notes []*gitlab.Note, us int64) []thread.Comment {
	var comments []thread.Comment
	for _, note := range notes {
		comments = append(comments, thread.Comment{ID: strconv.FormatInt(note.ID, 10), Ours: note.Author.ID == us, Body: note.Body})
	}
	return comments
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
