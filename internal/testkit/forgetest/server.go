package forgetest

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strconv"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/samefind/samefind/internal/testkit/gittest"
)

// The tokens of the accounts, of which the stranger's has no write access, and where their pull request is.
const (
	BotToken      = "made-up-token-of-bot"
	PersonToken   = "made-up-token-of-dev"
	StrangerToken = "made-up-token-of-guest"
	Project       = "acme/shop"
	Number        = 7
)

// JSON is an object in a request or an answer.
type JSON = map[string]any

// A Server is a loopback server with one pull request, which merges the branch
// "topic" of a real git repository into "main". It serves one request at a time.
type Server struct {
	*gittest.Repo
	URL string
	// Requests has the pattern of each request that was served.
	Requests []string

	t            *testing.T
	mux          *http.ServeMux
	mu           sync.Mutex
	skew         time.Duration
	targetAtPush string
	// answers holds git's output, since a process for each request is slow.
	answers map[string]string
}

// NewServer starts a server with no routes, whose pull request changes the files
// of base by those of head.
func NewServer(t *testing.T, base, head map[string]string) *Server {
	s := &Server{Repo: gittest.New(t), t: t, mux: http.NewServeMux()}
	s.Push(base)
	s.Git("switch", "--create", "topic")
	s.Push(head)
	s.mux.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		t.Errorf("no route for %s %s", r.Method, r.URL)
		http.NotFound(w, r)
	})
	server := httptest.NewServer(s.mux)
	t.Cleanup(server.Close)
	s.URL = server.URL
	return s
}

// Wait moves the server's clock on, and returns at once.
func (s *Server) Wait(ctx context.Context, pause time.Duration) error {
	s.Advance(pause)
	return ctx.Err()
}

// Advance moves the server's clock on.
func (s *Server) Advance(pause time.Duration) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.skew += pause
}

// Now reads the server's clock. It is for handlers.
func (s *Server) Now() time.Time { return time.Now().Add(s.skew) }

// A Call is one request, and the header of its answer.
type Call struct {
	*http.Request
	Fields JSON
	Reply  http.Header

	site string
}

// A Handler returns a status and a body: a string as it is, and else as JSON.
type Handler func(Call) (status int, body any)

// Handle adds a route.
func (s *Server) Handle(pattern string, handler Handler) {
	s.mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.Requests = append(s.Requests, pattern)
		call := Call{Request: r, Reply: w.Header(), site: s.URL}
		if r.ContentLength > 0 {
			assert.NoError(s.t, json.NewDecoder(r.Body).Decode(&call.Fields))
		}
		status, body := handler(call)
		w.WriteHeader(status)
		if text, ok := body.(string); ok {
			fmt.Fprint(w, text)
		} else {
			assert.NoError(s.t, json.NewEncoder(w).Encode(body))
		}
	})
}

// Refuse is the answer to a request that fails.
func Refuse(status int, message string) (int, any) { return status, JSON{"message": message} }

// Text returns a string field, or "".
func Text(object JSON, name string) string {
	text, _ := object[name].(string)
	return text
}

// Int returns a number field, or 0.
func Int(object JSON, name string) int {
	number, _ := object[name].(float64)
	return int(number)
}

// Page returns the page of items that a call asks for, of at most 100, and names
// the next one in a Link header.
func Page[T any](call Call, items []T) []T {
	query := call.URL.Query()
	page, _ := strconv.Atoi(query.Get("page"))
	size, err := strconv.Atoi(query.Get("per_page"))
	if err != nil {
		size = 20
	}
	page, size = max(page, 1), min(size, 100)
	if page*size < len(items) {
		query.Set("page", strconv.Itoa(page+1))
		call.Reply.Set("Link", fmt.Sprintf(`<%s%s?%s>; rel="next"`, call.site, call.URL.EscapedPath(), query.Encode()))
	}
	return append([]T{}, items[min((page-1)*size, len(items)):min(page*size, len(items))]...)
}
