package gitlab

import (
	"context"
	"strconv"
	"strings"

	gitlab "gitlab.com/gitlab-org/api/client-go/v3"

	"github.com/samefind/samefind/provider/internal/forgeapi"
)

// people returns the requests that complete a discussion, given the IDs of its users
// by name.
func (f *Forge) people(us int64, users map[string]int64) forgeapi.People {
	return forgeapi.People{
		CanWrite: func(ctx context.Context, name string) (bool, error) {
			member, err := forgeapi.Read(ctx, f.api, "read who has write access", func(ctx context.Context) (*gitlab.ProjectMember, *gitlab.Response, error) {
				return f.client.ProjectMembers.GetInheritedProjectMember(f.project, users[name], once(ctx)...)
			})
			return member != nil && member.State == "active" && member.AccessLevel >= gitlab.DeveloperPermissions, err
		},
		Thumbs: func(ctx context.Context, comment string) (up, down int, err error) {
			id, _ := strconv.ParseInt(comment, 10, 64) // we printed it
			awards, err := list(ctx, f, "list a note's reactions", func(options ...gitlab.RequestOptionFunc) ([]*gitlab.AwardEmoji, *gitlab.Response, error) {
				return f.client.AwardEmoji.ListMergeRequestAwardEmojiOnNote(f.project, f.number, id, nil, options...)
			})
			count := map[string]int{}
			for _, award := range awards {
				if emoji, _, _ := strings.Cut(award.Name, "_tone"); award.User.ID != us {
					count[emoji]++
				}
			}
			return count["thumbsup"], count["thumbsdown"], err
		},
	}
}
