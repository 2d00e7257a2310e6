// Package forgeapi holds what the adapters for GitHub, GitLab and Gitea share:
// where requests may go, how they are paced and their failures told apart, and
// how files are read from a repository's trees.
package forgeapi

import (
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/samefind/samefind/internal/lazy"
)

// ParseServer reads the address of a forge. It has no default, so that a token
// never goes to a server that nobody named. The path comes back with no final slash.
func ParseServer(address string) (*url.URL, error) {
	// No error quotes the address, which may hold a password.
	server, err := url.Parse(strings.TrimRight(strings.TrimSpace(address), "/"))
	switch {
	case err != nil, server.Scheme != "https" && server.Scheme != "http", server.Host == "":
		return nil, errors.New("not the URL of a forge: write it like https://forge.example.com")
	case server.User != nil, server.RawQuery != "", server.Fragment != "":
		return nil, errors.New("the URL of the forge holds a login, query or fragment: leave it out, and give the token apart")
	}
	return server, nil
}

// ParseToken returns a token without the white space that a file leaves around it.
func ParseToken(token string) (string, error) {
	token = strings.TrimSpace(token)
	if token == "" || strings.ContainsFunc(token, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return "", errors.New("the token is empty, or is not one word of ASCII: give an access token of the forge")
	}
	return token, nil
}

// Two of the SDKs put these names into a URL as they are.
var projectPattern = lazy.Regexp(`^(\w[\w.-]*)/(\.*[\w-][\w.-]*)$`)

// SplitProject reads "owner/name".
func SplitProject(project string) (owner, name string, err error) {
	parts := projectPattern().FindStringSubmatch(project)
	if parts == nil {
		return "", "", errors.New("not a project: write it as OWNER/NAME")
	}
	return parts[1], parts[2], nil
}

// CheckNumber returns an error unless a pull request can have this number.
func CheckNumber(number int) error {
	if number < 1 {
		return fmt.Errorf("%d is not the number of a pull request: they count from 1", number)
	}
	return nil
}

// NewHTTPClient returns a client that does not wait forever.
func NewHTTPClient() *http.Client { return &http.Client{Timeout: 2 * time.Minute} }

// StayOnServer is a redirect policy for [http.Client]. It keeps the requests of
// a [Caller] on the scheme, host and port they were sent to, and does not let a
// write turn into a GET, which would succeed and change nothing. Other requests
// are left alone, since the client may be shared.
func StayOnServer(next *http.Request, via []*http.Request) error {
	const maxRedirects = 10
	if len(via) >= maxRedirects {
		return fmt.Errorf("stopped after %d redirects", maxRedirects)
	}
	first := via[0]
	strays := next.URL.Scheme != first.URL.Scheme || !strings.EqualFold(next.URL.Host, first.URL.Host) || next.Method != first.Method
	if strays && first.Context().Value(callerKey{}) != nil {
		return http.ErrUseLastResponse
	}
	return nil
}

// callerKey marks the context of a [Caller]'s request.
type callerKey struct{}

// ErrNotAForge is for an answer that lacks what every such answer has.
var ErrNotAForge = errors.New("the answer is not that of this kind of forge: check the URL")

// PullRequestID names a pull request by its web page, which is the same however
// the caller spelled the project.
func PullRequestID(page string) string {
	_, id, _ := strings.Cut(page, "://")
	return id
}
