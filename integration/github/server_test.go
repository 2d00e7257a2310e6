package github_test

import (
	"cmp"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/samefind/samefind/internal/testkit/forgetest"
)

type (
	call   = forgetest.Call
	object = forgetest.JSON
)

var (
	refuse = forgetest.Refuse
	text   = forgetest.Text
)

// A server stands in for GitHub Enterprise Server, with the limits that GitHub
// documents. The bot is an app, for which there is no GET /user.
type server struct {
	*forgetest.Server
	t *testing.T

	// What a test can change while the server is idle.
	mayResolve, isApp bool
	readOnly          bool      // as the token of a job from a fork
	limitedUntil      time.Time // by a limit that names no time
	writesPerHour     int
	maxPatchBytes     int
	tamper            func(answer object) // changes each GraphQL answer

	threads           []*reviewThread
	comments, reviews []*comment
	checks, statuses  map[string][]object // by commit
	writes            []time.Time         // the bot's
	documents         map[string]string   // the GraphQL that was sent, by operation
	reactions         map[string]string   // a person's, by comment
	lastID            int
}

type comment struct {
	id                  int
	author, body, state string
}

type reviewThread struct {
	comments   []*comment
	resolvedBy string
	opening    object // the request that opened it
}

const bot = "samefind[bot]"

func newServer(t *testing.T, base, head files) *server {
	s := &server{
		Server: forgetest.NewServer(t, base, head), t: t,
		mayResolve: true, isApp: true, writesPerHour: 500, maxPatchBytes: 500_000,
		checks: map[string][]object{}, statuses: map[string][]object{}, documents: map[string]string{}, reactions: map[string]string{},
		lastID: 1 << 32, // as on GitHub, IDs are past 32 bits
	}
	for route, handler := range map[string]forgetest.Handler{
		"GET pulls/7":                          s.pull,
		"GET pulls/7/files":                    s.files,
		"GET pulls/7/commits":                  s.commits,
		"GET compare/{span}":                   func(call) (int, any) { return http.StatusOK, object{"merge_base_commit": object{"sha": s.Base()}} },
		"GET commits/{rev}":                    s.commit,
		"GET commits/heads/main":               func(call) (int, any) { return http.StatusOK, s.Resolve("main") },
		"GET git/trees/{id}":                   s.tree,
		"GET git/blobs/{id}":                   func(c call) (int, any) { return http.StatusOK, s.Ask("cat-file", "blob", c.PathValue("id")) },
		"POST pulls/7/comments":                s.commentOnCode,
		"PATCH pulls/comments/{id}":            func(c call) (int, any) { return edit(c, s.onCode()) },
		"POST issues/7/comments":               func(c call) (int, any) { return s.add(c, &s.comments, "") },
		"PATCH issues/comments/{id}":           func(c call) (int, any) { return edit(c, s.comments) },
		"POST pulls/7/reviews":                 s.review,
		"GET pulls/7/reviews":                  s.listReviews,
		"GET pulls/7/reviews/{id}/comments":    s.listDraftComments,
		"DELETE pulls/7/reviews/{id}":          s.deleteDraft,
		"GET collaborators/{login}/permission": permission,
		"POST check-runs":                      s.checkRun,
		"POST statuses/{sha}":                  s.status,
		"GET commits/{sha}/check-runs": func(c call) (int, any) {
			return http.StatusOK, object{"check_runs": forgetest.Page(c, s.checks[c.PathValue("sha")])}
		},
		"GET commits/{sha}/statuses": func(c call) (int, any) { return http.StatusOK, forgetest.Page(c, s.statuses[c.PathValue("sha")]) },
	} {
		s.Handle(strings.Replace(route, " ", " /api/v3/repos/acme/shop/", 1), s.limited(handler))
	}
	s.Handle("POST /api/graphql", s.limited(s.graphQL))
	t.Cleanup(s.checkDocuments)
	return s
}

func login(c call) string {
	return map[string]string{"Bearer " + forgetest.BotToken: bot, "Bearer " + forgetest.PersonToken: "dev", "Bearer " + forgetest.StrangerToken: "guest"}[c.Header.Get("Authorization")]
}

func (s *server) limited(handler forgetest.Handler) forgetest.Handler {
	return func(c call) (int, any) {
		switch {
		case login(c) == "":
			return refuse(http.StatusUnauthorized, "Bad credentials")
		case utf8.RuneCountInString(text(c.Fields, "body")) > 65536:
			return invalid("body", "is too long (maximum is 65536 characters)")
		case login(c) != bot || c.Method == http.MethodGet || strings.HasPrefix(strings.TrimSpace(text(c.Fields, "query")), "query"):
			return handler(c)
		case s.readOnly:
			return refuse(http.StatusForbidden, "Resource not accessible by integration")
		case s.Now().Before(s.limitedUntil):
			return refuse(http.StatusForbidden, "You have exceeded a secondary rate limit")
		}
		now := s.Now()
		if n := len(s.writes); n > 0 && now.Sub(s.writes[n-1]) < time.Second {
			s.t.Errorf("%s %s came %s after the last write", c.Method, c.URL, now.Sub(s.writes[n-1]))
		}
		for window, most := range map[time.Duration]int{time.Minute: 80, time.Hour: s.writesPerHour} {
			if n := len(s.writes); n >= most && now.Sub(s.writes[n-most]) < window {
				c.Reply.Set("Retry-After", strconv.Itoa(int((window-now.Sub(s.writes[n-most])).Seconds())+1))
				return http.StatusForbidden, object{
					"message":           "You have exceeded a secondary rate limit",
					"documentation_url": "https://docs.example.com/#about-secondary-rate-limits",
				}
			}
		}
		s.writes = append(s.writes, now)
		return handler(c)
	}
}

func invalid(field, message string) (int, any) {
	return http.StatusUnprocessableEntity, object{"message": "Validation Failed", "errors": []object{{"field": field, "message": message}}}
}

func (s *server) pull(c call) (int, any) {
	switch {
	case !strings.HasSuffix(c.Header.Get("Accept"), ".diff"):
		return http.StatusOK, object{
			"html_url": "https://forge.example.com/acme/shop/pull/7", "changed_files": len(s.Files()),
			"head": object{"sha": s.Head()}, "base": object{"sha": s.TargetAtPush(), "ref": "main"},
		}
	case len(s.Files()) > 300, strings.Count(s.Diff(), "\n") > 20_000:
		return refuse(http.StatusNotAcceptable, "Sorry, the diff exceeded the maximum")
	}
	return http.StatusOK, s.Diff()
}

func (s *server) files(c call) (int, any) {
	var listed []object
	for _, file := range s.Files() {
		oldPath, newPath := file.Paths()
		entry := object{"filename": newPath, "status": "modified"}
		switch {
		case file.OldPath == "":
			entry["status"] = "added"
		case file.NewPath == "":
			entry["status"] = "removed"
		case oldPath != newPath:
			entry["status"], entry["previous_filename"] = "renamed", oldPath
		}
		if !file.Binary && len(file.Patch) <= s.maxPatchBytes {
			entry["patch"] = strings.TrimSuffix(file.Patch, "\n")
		}
		listed = append(listed, entry)
	}
	return http.StatusOK, forgetest.Page(c, listed[:min(len(listed), 3000)])
}

func (s *server) commits(c call) (int, any) {
	var listed []object
	for _, ids := range slices.Backward(s.Log("main..topic")) {
		var parents []object
		for _, id := range ids[1:] {
			parents = append(parents, object{"sha": id})
		}
		listed = append(listed, object{"sha": ids[0], "parents": parents})
	}
	return http.StatusOK, forgetest.Page(c, listed[:min(len(listed), 250)])
}

func (s *server) commit(c call) (int, any) {
	if id := s.Resolve(c.PathValue("rev")); id != "" {
		return http.StatusOK, id
	}
	return refuse(http.StatusUnprocessableEntity, "No commit found for SHA")
}

func (s *server) tree(c call) (int, any) {
	var entries []object
	for _, e := range s.Tree(c.PathValue("id")) {
		entries = append(entries, object{"path": e.Name, "mode": e.Mode, "type": e.Type, "sha": e.ID, "size": e.Size})
	}
	return http.StatusOK, object{"sha": c.PathValue("id"), "tree": entries, "truncated": false}
}

func (s *server) add(c call, to *[]*comment, state string) (int, any) {
	s.lastID++
	*to = append(*to, &comment{s.lastID, login(c), text(c.Fields, "body"), state})
	return http.StatusCreated, object{"id": s.lastID}
}

func edit(c call, comments []*comment) (int, any) {
	for _, comment := range comments {
		if strconv.Itoa(comment.id) == c.PathValue("id") {
			comment.body = text(c.Fields, "body")
			return http.StatusOK, object{"id": comment.id}
		}
	}
	return refuse(http.StatusNotFound, "Not Found")
}

func (s *server) onCode() (comments []*comment) {
	for _, thread := range s.threads {
		comments = append(comments, thread.comments...)
	}
	return comments
}

func (c *comment) isDraftOf(author string) bool { return c.state == "PENDING" && c.author == author }

func (s *server) hasDraft(c call) bool {
	return slices.ContainsFunc(s.reviews, func(review *comment) bool { return review.isDraftOf(login(c)) })
}

const onePending = "user_id can only have one pending review per pull request"

func (s *server) commentOnCode(c call) (int, any) {
	if s.hasDraft(c) {
		return invalid("user_id", onePending)
	}
	at := slices.IndexFunc(s.threads, func(t *reviewThread) bool { return t.comments[0].id == forgetest.Int(c.Fields, "in_reply_to") })
	if at < 0 {
		if field := s.badAnchor(c.Fields); field != "" {
			return invalid("pull_request_review_thread."+field, "could not be resolved")
		}
		at, s.threads = len(s.threads), append(s.threads, &reviewThread{opening: c.Fields})
	}
	s.lastID++
	s.reviews = append(s.reviews, &comment{id: s.lastID, author: login(c), state: "COMMENTED"})
	return s.add(c, &s.threads[at].comments, "SUBMITTED")
}

func (s *server) badAnchor(fields object) (field string) {
	for _, file := range s.Files() {
		if _, path := file.Paths(); path != fields["path"] || fields["commit_id"] != s.Head() {
			continue
		}
		line, start := forgetest.Int(fields, "line"), forgetest.Int(fields, "start_line")
		if _, shown := file.Shows(line, fields["side"] == "LEFT"); !shown && fields["subject_type"] != "file" {
			return "line"
		}
		if start != 0 && (start >= line || fields["start_side"] != fields["side"]) {
			return "start_line"
		}
		for n := start; start != 0 && n < line; n++ { // a range lies in one hunk
			if _, shown := file.Shows(n, fields["side"] == "LEFT"); !shown {
				return "start_line"
			}
		}
		return ""
	}
	return "path"
}

func (s *server) review(c call) (int, any) {
	if s.hasDraft(c) {
		return http.StatusUnprocessableEntity, object{"message": "Unprocessable Entity", "errors": []string{"User can only have one pending review per pull request"}}
	}
	return s.add(c, &s.reviews, cmp.Or(map[string]string{"COMMENT": "COMMENTED"}[text(c.Fields, "event")], "PENDING"))
}

// visible leaves out the drafts of others.
func visible(c call, comments []*comment) []*comment {
	return slices.DeleteFunc(slices.Clone(comments), func(comment *comment) bool { return comment.state == "PENDING" && comment.author != login(c) })
}

func page(c call, comments []*comment) (int, any) {
	var listed []object
	for _, comment := range visible(c, comments) {
		listed = append(listed, object{"id": comment.id, "body": comment.body, "state": comment.state})
	}
	return http.StatusOK, forgetest.Page(c, listed)
}

func (s *server) listReviews(c call) (int, any) { return page(c, s.reviews) }

func (s *server) listDraftComments(c call) (int, any) {
	return page(c, slices.DeleteFunc(s.onCode(), func(comment *comment) bool { return comment.state != "PENDING" }))
}

func (s *server) deleteDraft(c call) (int, any) {
	s.reviews = slices.DeleteFunc(s.reviews, func(review *comment) bool { return strconv.Itoa(review.id) == c.PathValue("id") })
	s.threads = slices.DeleteFunc(s.threads, func(t *reviewThread) bool { return t.comments[0].isDraftOf(login(c)) })
	return http.StatusOK, object{}
}

func (s *server) checkRun(c call) (int, any) {
	if !s.isApp {
		return refuse(http.StatusForbidden, "You must authenticate via a GitHub App.")
	}
	return s.record(c, s.checks, text(c.Fields, "head_sha"))
}

func (s *server) status(c call) (int, any) {
	if len(text(c.Fields, "description")) > 140 {
		return invalid("description", "is too long (maximum is 140 characters)")
	}
	return s.record(c, s.statuses, c.PathValue("sha"))
}

func (s *server) record(c call, byCommit map[string][]object, commit string) (int, any) {
	s.lastID++
	c.Fields["id"] = s.lastID
	byCommit[commit] = append(byCommit[commit], c.Fields)
	return http.StatusCreated, c.Fields
}
