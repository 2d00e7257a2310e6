// Package giteatest opens pull requests on a real, throwaway Gitea server, which
// has the accounts "dev" and "bot".
package giteatest

import (
	"crypto/rand"
	"os"
	"strings"
	"testing"
	"time"

	"code.gitea.io/sdk/gitea"
	"github.com/stretchr/testify/require"

	"github.com/samefind/samefind/internal/testkit/gittest"
)

// Password is that of every account.
const Password = "throwaway-1"

// A PullRequest is dev's request to merge the branch "topic" into "main", in a
// public repository of its own to which bot may write.
type PullRequest struct {
	*gittest.Repo // a clone, on the branch "topic"

	URL     string // of the server
	Token   string // bot's
	Project string // "dev/" and Name
	Name    string
	Number  int
	Dev     *gitea.Client // acts as the person

	t testing.TB
}

// New opens a pull request that changes the files of base by those of head. It
// skips the test unless SAMEFIND_TEST_GITEA_URL names a server.
func New(t testing.TB, base, head map[string]string) *PullRequest {
	t.Helper()
	return NewBy(t, "dev", base, head)
}

// NewBy is like [New], with another author, who may only read.
func NewBy(t testing.TB, author string, base, head map[string]string) *PullRequest {
	t.Helper()
	server := strings.TrimSuffix(os.Getenv("SAMEFIND_TEST_GITEA_URL"), "/")
	if server == "" {
		t.Skip("set SAMEFIND_TEST_GITEA_URL to test against a real Gitea")
	}
	repo := "shop-" + strings.ToLower(rand.Text()[:6])
	pr := &PullRequest{URL: server, Project: "dev/" + repo, Name: repo, Repo: gittest.New(t), t: t}
	pr.Token = pr.newToken("bot", "write:repository", "write:issue", "read:user")
	devToken := pr.newToken("dev", gitea.AccessTokenScopeAll)
	var err error
	pr.Dev, err = gitea.NewClient(server, gitea.SetToken(devToken))
	require.NoError(t, err)
	_, _, err = pr.Dev.CreateRepo(gitea.CreateRepoOption{Name: repo, DefaultBranch: "main"})
	require.NoError(t, err)
	_, err = pr.Dev.AddCollaborator("dev", repo, "bot", gitea.AddCollaboratorOption{Permission: new(gitea.AccessModeWrite)})
	require.NoError(t, err)

	pr.Git("remote", "add", "origin", strings.Replace(server, "://", "://dev:"+devToken+"@", 1)+"/"+pr.Project)
	pr.Edit(base)
	pr.Git("switch", "--create", "topic")
	pr.Edit(head)
	pr.Git("push", "origin", "main", "topic")
	opener := pr.As(author)
	if author != "dev" {
		_, err = pr.Dev.AddCollaborator("dev", repo, author, gitea.AddCollaboratorOption{Permission: new(gitea.AccessModeRead)})
		require.NoError(t, err)
	}
	pr.await("the pull request to open", func() bool {
		opened, _, err := opener.CreatePullRequest("dev", repo, gitea.CreatePullRequestOption{Base: "main", Head: "topic", Title: "Change the shop"})
		if err == nil {
			pr.Number = int(opened.Index)
		}
		return err == nil
	})
	return pr
}

// Push commits files, deleting those whose text is empty, and then calls Sync.
func (pr *PullRequest) Push(files map[string]string) (head string) {
	pr.t.Helper()
	pr.Edit(files)
	return pr.Sync()
}

// Sync force-pushes the clone's head and waits until the pull request shows it.
func (pr *PullRequest) Sync() (head string) {
	pr.t.Helper()
	head = pr.Git("rev-parse", "HEAD")
	pr.Git("push", "--force", "origin", "HEAD:topic")
	pr.await("the push to show", func() bool {
		commits, _, err := pr.Dev.ListPullRequestCommits("dev", pr.Name, int64(pr.Number), gitea.ListPullRequestCommitsOptions{})
		return err == nil && len(commits) > 0 && commits[0].SHA == head
	})
	return head
}

// Git runs git in the clone and returns its output, trimmed.
func (pr *PullRequest) Git(args ...string) string {
	pr.t.Helper()
	return strings.TrimSpace(pr.Repo.Git(args...))
}

func (pr *PullRequest) newToken(user string, scopes ...gitea.AccessTokenScope) string {
	token, _, err := pr.As(user).CreateAccessToken(gitea.CreateAccessTokenOption{Name: pr.Name, Scopes: scopes})
	require.NoError(pr.t, err)
	return token.Token
}

// await polls, because Gitea takes in a push in the background.
func (pr *PullRequest) await(what string, done func() bool) {
	pr.t.Helper()
	require.Eventually(pr.t, done, time.Minute, 100*time.Millisecond, "waiting for %s", what)
}
