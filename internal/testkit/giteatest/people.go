package giteatest

import (
	"fmt"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"strings"
	"sync"

	"code.gitea.io/sdk/gitea"
	"github.com/stretchr/testify/require"
)

// Guest is an account that has no write access. It signs up when it is first needed.
const Guest = "guest"

var guestSignsUp sync.Once

// As returns a client that acts as an account.
func (pr *PullRequest) As(user string) *gitea.Client {
	pr.t.Helper()
	if user == Guest {
		guestSignsUp.Do(func() { // the page answers alike if the account exists
			pr.browse("")("/user/sign_up", url.Values{"user_name": {Guest}, "email": {Guest + "@example.com"}, "password": {Password}, "retype": {Password}})
		})
	}
	client, err := gitea.NewClient(pr.URL, gitea.SetBasicAuth(user, Password))
	require.NoError(pr.t, err)
	return client
}

// Resolve has dev resolve or reopen the conversation that a comment starts.
func (pr *PullRequest) Resolve(commentID string, resolved bool) {
	pr.t.Helper()
	pr.ResolveAs("dev", commentID, resolved)
}

// ResolveAs is like Resolve, for any account. It goes through the web pages, since the
// API cannot do it before Gitea 1.26.
func (pr *PullRequest) ResolveAs(user, commentID string, resolved bool) {
	pr.t.Helper()
	action := "UnResolve"
	if resolved {
		action = "Resolve"
	}
	pr.browse(user)("/"+pr.Project+"/issues/resolve_conversation", url.Values{"origin": {"timeline"}, "action": {action}, "comment_id": {commentID}})
}

// Reply has an account press Reply under a comment on an added line, which only the web
// pages can.
func (pr *PullRequest) Reply(user, commentID, body string) {
	pr.t.Helper()
	reviews, _, err := pr.Dev.ListPullReviews("dev", pr.Name, int64(pr.Number), gitea.ListPullReviewsOptions{ListOptions: gitea.ListOptions{PageSize: 50}})
	require.NoError(pr.t, err)
	for _, review := range reviews {
		comments, _, err := pr.Dev.ListPullReviewComments("dev", pr.Name, int64(pr.Number), review.ID)
		require.NoError(pr.t, err)
		if len(comments) > 0 && fmt.Sprint(comments[0].ID) == commentID {
			pr.browse(user)(fmt.Sprintf("/%s/pulls/%d/files/reviews/comments", pr.Project, pr.Number), url.Values{
				"origin": {"timeline"}, "side": {"proposed"}, "single_review": {"true"}, "content": {body},
				"reply": {fmt.Sprint(review.ID)}, "path": {comments[0].Path}, "line": {fmt.Sprint(comments[0].LineNum)},
			})
			return
		}
	}
	require.Fail(pr.t, "no conversation starts with comment "+commentID)
}

// browse signs in, unless user is empty, and returns a function that submits a form.
func (pr *PullRequest) browse(user string) func(path string, form url.Values) {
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
	if user != "" {
		site, err := url.Parse(pr.URL)
		require.NoError(pr.t, err)
		jar.SetCookies(site, []*http.Cookie{{Name: "redirect_to", Value: "/user/settings"}}) // the dashboard is slow, and shows other tests' repositories
		submit("/user/login", url.Values{"user_name": {user}, "password": {Password}})
	}
	return submit
}
