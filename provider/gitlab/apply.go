package gitlab

import (
	"context"
	"fmt"
	"net/http"

	gitlab "gitlab.com/gitlab-org/api/client-go/v3"

	"github.com/samefind/samefind/diff"
	"github.com/samefind/samefind/internal/lazy"
	"github.com/samefind/samefind/provider"
	"github.com/samefind/samefind/provider/internal/forgeapi"
	"github.com/samefind/samefind/thread"
)

var aboutAnchor = lazy.Regexp(`line_code|position`)

// Apply implements [provider.Forge].
func (f *Forge) Apply(ctx context.Context, w thread.Write) error {
	what, discussions, notes := string(w.Action), f.client.Discussions, f.client.Notes
	switch w.Action {
	case thread.Open:
		return f.open(ctx, w)
	case thread.Reply:
		return f.api.Write(ctx, what, func(ctx context.Context) (any, *gitlab.Response, error) {
			return discussions.AddMergeRequestDiscussionNote(f.project, f.number, w.Thread, &gitlab.AddMergeRequestDiscussionNoteOptions{Body: &w.Body}, once(ctx)...)
		})
	case thread.Edit, thread.EditComment:
		return f.api.WriteTo(ctx, what, w.Comment, func(ctx context.Context, id int64) (any, *gitlab.Response, error) {
			return notes.UpdateMergeRequestNote(f.project, f.number, id, &gitlab.UpdateMergeRequestNoteOptions{Body: &w.Body}, once(ctx)...)
		})
	case thread.Resolve, thread.Reopen:
		return f.api.Write(ctx, what, func(ctx context.Context) (any, *gitlab.Response, error) {
			state := &gitlab.ResolveMergeRequestDiscussionOptions{Resolved: new(w.Action == thread.Resolve)}
			return discussions.ResolveMergeRequestDiscussion(f.project, f.number, w.Thread, state, once(ctx)...)
		})
	case thread.PostComment, thread.PostReview:
		return f.api.Write(ctx, what, func(ctx context.Context) (any, *gitlab.Response, error) {
			return notes.CreateMergeRequestNote(f.project, f.number, &gitlab.CreateMergeRequestNoteOptions{Body: &w.Body}, once(ctx)...)
		})
	case thread.SetCheck:
		return f.setCheck(ctx, w.Head, w.Check)
	default:
		return f.api.Fail(what, provider.ErrNotPermitted)
	}
}

func (f *Forge) open(ctx context.Context, w thread.Write) error {
	version, err := f.version(ctx, w.Head)
	if err != nil {
		return err
	}
	position := &gitlab.PositionOptions{
		PositionType: new("file"),
		BaseSHA:      &version.BaseCommitSHA, StartSHA: &version.StartCommitSHA, HeadSHA: &version.HeadCommitSHA,
		OldPath: &w.Anchor.OldPath, NewPath: &w.Anchor.Path,
	}
	line := diff.Line{Old: w.Anchor.OldLine, New: w.Anchor.NewLine}
	if w.EndLine != 0 { // GitLab shows the thread under the last line, and counts suggestions from it
		if position.LineRange, line, err = f.lineRange(ctx, w); err != nil {
			return err
		}
	}
	position.OldLine, position.NewLine = lineNumber(line.Old), lineNumber(line.New)
	if line.Old != 0 || line.New != 0 {
		position.PositionType = new("text")
	}
	err = f.api.Write(ctx, string(w.Action), func(ctx context.Context) (any, *gitlab.Response, error) {
		opening := &gitlab.CreateMergeRequestDiscussionOptions{Body: &w.Body, Position: position}
		return f.client.Discussions.CreateMergeRequestDiscussion(f.project, f.number, opening, once(ctx)...)
	})
	if forgeapi.Refused(err, http.StatusBadRequest, aboutAnchor()) {
		return fmt.Errorf("%w: %w", provider.ErrBadAnchor, err)
	}
	return err
}

// version returns the newest version of the diff that ends at head.
func (f *Forge) version(ctx context.Context, head string) (*gitlab.MergeRequestDiffVersion, error) {
	const what = "list the versions of the diff"
	return f.versions.Get(head, func() (*gitlab.MergeRequestDiffVersion, error) {
		versions, err := list(ctx, f, what, func(options ...gitlab.RequestOptionFunc) ([]*gitlab.MergeRequestDiffVersion, *gitlab.Response, error) {
			return f.client.MergeRequests.GetMergeRequestDiffVersions(f.project, f.number, nil, options...)
		})
		if err != nil {
			return nil, err
		}
		for _, version := range versions { // newest first
			if version.HeadCommitSHA == head {
				return version, nil
			}
		}
		return nil, f.api.Fail(what, fmt.Errorf("%w: none ends at commit %s", provider.ErrBadAnchor, head))
	})
}
