package github_test

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"

	"github.com/samefind/samefind/provider/github"
	"github.com/samefind/samefind/thread"
)

func ExampleOpen() {
	// This server stands in for GitHub, and prints each request.
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		fmt.Println(r.Method, r.URL)
		fmt.Fprint(w, "{}")
	}))
	defer server.Close()
	url, token := server.URL, "made-up-token"

	forge, err := github.Open(url, token, "acme/shop", 12)
	if err != nil {
		fmt.Println(err)
		return
	}
	err = forge.Apply(context.Background(), thread.Write{Action: thread.PostComment, Body: "Reviewing…"})
	fmt.Println(err)
	// Output:
	// POST /api/v3/repos/acme/shop/issues/12/comments
	// <nil>
}
