package gitlab_test

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"

	"github.com/samefind/samefind/provider/gitlab"
	"github.com/samefind/samefind/thread"
)

func ExampleOpen() {
	// This server stands in for GitLab, and prints each request.
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		fmt.Println(r.Method, r.URL)
		fmt.Fprint(w, "{}")
	}))
	defer server.Close()
	url, token := server.URL, "made-up-token"

	forge, err := gitlab.Open(url, token, "acme/shop", 12)
	if err != nil {
		fmt.Println(err)
		return
	}
	err = forge.Apply(context.Background(), thread.Write{Action: thread.PostComment, Body: "Reviewing…"})
	fmt.Println(err)
	// Output:
	// POST /api/v4/projects/acme%2Fshop/merge_requests/12/notes
	// <nil>
}
