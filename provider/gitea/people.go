package gitea

import (
	"context"
	"net/http"
	"slices"

	"code.gitea.io/sdk/gitea"

	"github.com/samefind/samefind/provider"
	"github.com/samefind/samefind/provider/internal/forgeapi"
)

const readAccess = "read who has write access"

var _ provider.ReactionForge = (*Forge)(nil)

// Reactions implements [provider.ReactionForge].
func (f *Forge) Reactions(ctx context.Context, comment string) (up, down int, err error) {
	us, err := f.us(ctx)
	if err != nil {
		return 0, 0, err
	}
	return forgeapi.Reactions(comment, "+1", "-1", func(id int64) (emoji []string, err error) {
		reactions, err := read(ctx, f, "list a comment's reactions", func(c *gitea.Client) ([]*gitea.Reaction, *gitea.Response, error) {
			return c.GetIssueCommentReactions(f.owner, f.repo, id)
		})
		for _, r := range reactions {
			if r != nil && !us.is(r.User) {
				emoji = append(emoji, r.Reaction)
			}
		}
		return emoji, err
	})
}

// writers returns a test of write access that serves one reading of the discussion.
func (f *Forge) writers() func(ctx context.Context, name string) (bool, error) {
	var once forgeapi.Memo[struct{}, access]
	return func(ctx context.Context, name string) (bool, error) {
		known, err := once.Get(struct{}{}, func() (access, error) { return f.access(ctx) })
		if err != nil || !slices.ContainsFunc(known.assignees, func(u *gitea.User) bool { return nameOf(u) == name }) {
			return false, err
		}
		if !slices.ContainsFunc(known.teams, onlyReads) {
			return true, nil
		}
		return f.provenWriter(ctx, name, known.teams)
	}
}

// access is what any token is told of who may write: only an administrator's is told an
// account's permission. The assignees are the writers, and the members of every team.
type access struct {
	assignees []*gitea.User
	teams     []*gitea.Team
}

func (f *Forge) access(ctx context.Context) (a access, err error) {
	a.assignees, err = read(ctx, f, readAccess, func(c *gitea.Client) ([]*gitea.User, *gitea.Response, error) {
		return c.GetAssignees(f.owner, f.repo)
	})
	if err != nil {
		return a, err
	}
	a.teams, err = read(ctx, f, readAccess, func(c *gitea.Client) ([]*gitea.Team, *gitea.Response, error) {
		return c.GetRepoTeams(f.owner, f.repo)
	})
	if forgeapi.HasStatus(err, http.StatusMethodNotAllowed) { // the owner is no organisation
		return a, nil
	}
	return a, err
}

// provenWriter tells an assignee who may write from a member of a team that only reads.
func (f *Forge) provenWriter(ctx context.Context, name string, teams []*gitea.Team) (bool, error) {
	granted, err := read(ctx, f, readAccess, func(c *gitea.Client) (*gitea.CollaboratorPermissionResult, *gitea.Response, error) {
		return c.CollaboratorPermission(f.owner, f.repo, name)
	})
	if err == nil && granted != nil && writes(granted.Permission) {
		return true, nil
	}
	for _, team := range teams {
		if forgeapi.UnlessHidden(err) != nil {
			break
		}
		if onlyReads(team) {
			continue
		}
		if _, err = read(ctx, f, readAccess, func(c *gitea.Client) (*gitea.User, *gitea.Response, error) {
			return c.GetTeamMember(team.ID, name)
		}); err == nil {
			return true, nil
		}
	}
	return false, err
}

func onlyReads(team *gitea.Team) bool {
	return team == nil || !writes(gitea.AccessMode(team.UnitsMap[string(gitea.RepoUnitCode)]))
}

func writes(mode gitea.AccessMode) bool {
	return mode == gitea.AccessModeWrite || mode == gitea.AccessModeAdmin || mode == gitea.AccessModeOwner
}

func nameOf(user *gitea.User) string {
	if user == nil {
		return ""
	}
	return user.UserName
}
