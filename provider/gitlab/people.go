package gitlab

import (
	"context"
	"strings"

	gitlab "gitlab.com/gitlab-org/api/client-go/v3"

	"github.com/samefind/samefind/provider"
	"github.com/samefind/samefind/provider/internal/forgeapi"
)

var _ provider.ReactionForge = (*Forge)(nil)

// Reactions implements [provider.ReactionForge].
func (f *Forge) Reactions(ctx context.Context, comment string) (up, down int, err error) {
	us, err := f.us(ctx)
	if err != nil {
		return 0, 0, err
	}
	return forgeapi.Reactions(comment, "thumbsup", "thumbsdown", func(id int64) (emoji []string, err error) {
		awards, err := list(ctx, f, "list a note's reactions", func(options ...gitlab.RequestOptionFunc) ([]*gitlab.AwardEmoji, *gitlab.Response, error) {
			return f.client.AwardEmoji.ListMergeRequestAwardEmojiOnNote(f.project, f.number, id, nil, options...)
		})
		for _, award := range awards {
			if name, _, _ := strings.Cut(award.Name, "_tone"); award.User.ID != us {
				emoji = append(emoji, name)
			}
		}
		return emoji, err
	})
}

// canWrite reports whether a user is a Developer or more, also through a group.
func (f *Forge) canWrite(ctx context.Context, user int64) (bool, error) {
	member, err := forgeapi.Read(ctx, f.api, "read who has write access", func(ctx context.Context) (*gitlab.ProjectMember, *gitlab.Response, error) {
		return f.client.ProjectMembers.GetInheritedProjectMember(f.project, user, once(ctx)...)
	})
	return member != nil && member.State == "active" && member.AccessLevel >= gitlab.DeveloperPermissions, err
}
