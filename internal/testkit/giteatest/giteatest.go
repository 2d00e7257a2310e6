// Package giteatest opens pull requests on a real, throwaway Gitea server, which
// has the accounts "dev" and "bot".
package giteatest

import (
	"crypto/rand"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"os"
	"strings"
	"testing"
	"time"

	"code.gitea.io/sdk/gitea"
	"github.com/stretchr/testify/require"

	"github.com/samefind/samefind/internal/testkit/gittest"
)

// Password is that of both accounts.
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
	pr.await("the pull request to open", func() bool {
		opened, _, err := pr.Dev.CreatePullRequest("dev", repo, gitea.CreatePullRequestOption{Base: "main", Head: "topic", Title: "Change the shop"})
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

// Resolve has dev resolve or reopen the conversation that a comment starts. It
// goes through the web pages, since the API cannot do it before Gitea 1.26.
func (pr *PullRequest) Resolve(commentID string, resolved bool) {
	pr.t.Helper()
	jar, err := cookiejar.New(nil)
	require.NoError(pr.t, err)
	browser := http.Client{Jar: jar}
	submit := func(path string, form url.Values) {
		page, err := url.Parse(pr.URL + path)
		require.NoError(pr.t, err)
		for _, cookie := range jar.Cookies(page) {
			if cookie.Name == "_csrf" {
				form.Set("_csrf", cookie.Value)
			}
		}
		req, err := http.NewRequestWithContext(pr.t.Context(), http.MethodPost, page.String(), strings.NewReader(form.Encode()))
		require.NoError(pr.t, err)
		req.Header.Set("Content-Type", "application/x-www-form-urlencoded")
		resp, err := browser.Do(req)
		require.NoError(pr.t, err)
		require.NoError(pr.t, resp.Body.Close())
		require.Equal(pr.t, http.StatusOK, resp.StatusCode, path)
	}
	action := "UnResolve"
	if resolved {
		action = "Resolve"
	}
	submit("/user/login", url.Values{"user_name": {"dev"}, "password": {Password}})
	submit("/"+pr.Project+"/issues/resolve_conversation", url.Values{"origin": {"timeline"}, "action": {action}, "comment_id": {commentID}})
}

func (pr *PullRequest) newToken(user string, scopes ...gitea.AccessTokenScope) string {
	client, err := gitea.NewClient(pr.URL, gitea.SetBasicAuth(user, Password))
	require.NoError(pr.t, err)
	token, _, err := client.CreateAccessToken(gitea.CreateAccessTokenOption{Name: pr.Name, Scopes: scopes})
	require.NoError(pr.t, err)
	return token.Token
}

// await polls, because Gitea takes in a push in the background.
func (pr *PullRequest) await(what string, done func() bool) {
	pr.t.Helper()
	require.Eventually(pr.t, done, time.Minute, 100*time.Millisecond, "waiting for %s", what)
}
