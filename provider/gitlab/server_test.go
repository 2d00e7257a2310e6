package gitlab_test

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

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

// A server stands in for GitLab, with the limits that GitLab documents.
type server struct {
	*forgetest.Server
	t *testing.T

	// What a test can change while the server is idle.
	maxFiles, maxPatchBytes int
	resolveOutdated         bool
	lateReads               int    // reads of the merge request before its diff is ready
	source                  int    // the project that has the branch
	forkAccess              int    // the status with which the fork refuses us, or 0
	pipeline                object // the newest

	discussions []*discussion
	statuses    map[string][]object // by project and commit
	awards      map[string][]object // by note
	lastID      int
}

type discussion struct {
	ID    string  `json:"id"`
	Notes []*note `json:"notes"`
	// hidden is true for an internal note, which the bot may not see.
	hidden bool
}

type note struct {
	ID         int        `json:"id"`
	Body       string     `json:"body"`
	Author     *user      `json:"author"`
	System     bool       `json:"system"`
	Position   object     `json:"position"`
	Resolved   bool       `json:"resolved"`
	ResolvedBy *user      `json:"resolved_by"`
	CreatedAt  time.Time  `json:"created_at"`
	ResolvedAt *time.Time `json:"resolved_at"`
}

type user struct {
	ID       int    `json:"id"`
	Username string `json:"username"`
}

var bot, dev, guest = &user{1, "bot"}, &user{2, "dev"}, &user{3, "guest"}

func caller(c call) *user {
	return map[string]*user{forgetest.BotToken: bot, forgetest.PersonToken: dev, forgetest.StrangerToken: guest}[c.Header.Get("Private-Token")]
}

// The IDs of the project and of its fork.
const targetID, forkID = 1, 2

func newServer(t *testing.T, base, head files) *server {
	s := &server{Server: forgetest.NewServer(t, base, head), t: t, source: targetID, maxFiles: 1000, maxPatchBytes: 200_000, statuses: map[string][]object{}, awards: map[string][]object{}}
	s.discussions = []*discussion{
		{ID: "system", Notes: []*note{{Body: "added 1 commit", System: true, Author: bot}}},
		{ID: "internal", hidden: true},
	}
	for route, handler := range map[string]forgetest.Handler{
		"GET merge_requests/7":                         s.mergeRequest,
		"GET merge_requests/7/diffs":                   s.diffs,
		"GET merge_requests/7/versions":                s.versions,
		"GET merge_requests/7/discussions":             s.listDiscussions,
		"POST merge_requests/7/discussions":            s.start,
		"POST merge_requests/7/notes":                  s.start,
		"PUT merge_requests/7/notes/{id}":              s.edit,
		"PUT merge_requests/7/discussions/{id}":        s.resolve,
		"POST merge_requests/7/discussions/{id}/notes": s.reply,
		"GET merge_requests/7/notes/{id}/award_emoji":  s.listAwards,
		"GET members/all/{id}":                         member,
		"GET repository/commits":                       s.commits,
		"GET repository/commits/{rev}":                 s.commit,
		"GET repository/tree":                          s.tree,
		"GET repository/files/{path}/raw": func(c call) (int, any) {
			return http.StatusOK, s.Ask("cat-file", "blob", c.FormValue("ref")+":"+c.PathValue("path"))
		},
	} {
		s.Handle(strings.Replace(route, " ", " /api/v4/projects/acme%2Fshop/", 1), s.guarded(handler))
	}
	s.Handle("POST /api/v4/projects/{project}/statuses/{sha}", s.guarded(s.setStatus))
	s.Handle("GET /api/v4/projects/{project}/repository/commits/{sha}/statuses", s.guarded(s.listStatuses))
	s.Handle("GET /api/v4/user", s.guarded(func(c call) (int, any) { return http.StatusOK, caller(c) }))
	return s
}

func (s *server) guarded(handler forgetest.Handler) forgetest.Handler {
	return func(c call) (int, any) {
		if caller(c) == bot && strings.Contains("\n"+text(c.Fields, "body"), "\n/") {
			s.t.Errorf("a line of this note would run as a quick action: %s", c.Fields["body"])
		}
		switch {
		case caller(c) == nil:
			return refuse(http.StatusUnauthorized, "401 Unauthorized")
		case c.Fields["body"] != nil && c.Fields["resolved"] != nil:
			return refuse(http.StatusBadRequest, "body, resolved are mutually exclusive")
		}
		return handler(c)
	}
}

func (s *server) mergeRequest(call) (int, any) {
	request := object{
		"web_url": "https://forge.example.com/acme/shop/-/merge_requests/7", "sha": s.Head(),
		"source_branch": "topic", "source_project_id": s.source, "target_branch": "main", "target_project_id": targetID, "head_pipeline": s.pipeline,
	}
	if s.lateReads > 0 {
		s.lateReads--
		return http.StatusOK, request
	}
	request["diff_refs"] = object{"base_sha": s.Base(), "start_sha": s.TargetAtPush(), "head_sha": s.Head()}
	request["changes_count"] = strconv.Itoa(len(s.Files()))
	if len(s.Files()) > s.maxFiles {
		request["changes_count"] = fmt.Sprint(s.maxFiles, "+")
	}
	return http.StatusOK, request
}

// diffs leaves out a large patch as older servers do, with no flag to say so.
func (s *server) diffs(c call) (int, any) {
	if size, _ := strconv.Atoi(c.FormValue("per_page")); size > 30 {
		return refuse(http.StatusInternalServerError, "500 Internal Server Error")
	}
	var listed []object
	for _, file := range s.Files() {
		oldPath, newPath := file.Paths()
		if len(file.Patch) > s.maxPatchBytes {
			file.Patch = ""
		}
		listed = append(listed, object{
			"old_path": oldPath, "new_path": newPath, "diff": file.Patch,
			"new_file": file.OldPath == "", "deleted_file": file.NewPath == "", "renamed_file": oldPath != newPath,
		})
	}
	return http.StatusOK, forgetest.Page(c, listed[:min(len(listed), s.maxFiles)])
}

func (s *server) versions(c call) (int, any) {
	var listed []object
	for _, ids := range s.Log("main..topic") {
		listed = append(listed, object{"head_commit_sha": ids[0], "base_commit_sha": s.Base(), "start_commit_sha": s.TargetAtPush()})
	}
	return http.StatusOK, forgetest.Page(c, listed)
}

func (s *server) commits(c call) (int, any) {
	var listed []object
	for _, ids := range s.Log(c.FormValue("ref_name")) {
		listed = append(listed, object{"id": ids[0], "parent_ids": ids[1:]})
	}
	return http.StatusOK, forgetest.Page(c, listed)
}

func (s *server) commit(c call) (int, any) {
	if id := s.Resolve(c.PathValue("rev")); id != "" {
		return http.StatusOK, object{"id": id, "parent_ids": s.Log(id)[0][1:]}
	}
	return refuse(http.StatusNotFound, "404 Commit Not Found")
}

func (s *server) tree(c call) (int, any) {
	var listed []object
	for _, e := range s.Tree(c.FormValue("ref") + ":" + c.FormValue("path")) {
		listed = append(listed, object{"name": e.Name, "mode": e.Mode, "type": e.Type, "id": e.ID})
	}
	return http.StatusOK, forgetest.Page(c, listed)
}

// listDiscussions filters a page after cutting it, so the first page is short.
func (s *server) listDiscussions(c call) (int, any) {
	return http.StatusOK, slices.DeleteFunc(forgetest.Page(c, s.discussions), func(d *discussion) bool { return d.hidden })
}

func body(c call) string {
	return strings.TrimRight(strings.ReplaceAll(text(c.Fields, "body"), "\r", ""), " \t\n")
}

func (s *server) newNote(c call, position object) *note {
	s.lastID++
	return &note{ID: s.lastID, Body: body(c), Author: caller(c), Position: position, CreatedAt: s.Now()}
}

func (s *server) start(c call) (int, any) {
	position, _ := c.Fields["position"].(object)
	if position != nil && !s.inDiff(position) {
		return refuse(http.StatusBadRequest, `400 Bad request - Note {:line_code=>["can't be blank", "must be a valid line code"]}`)
	}
	first := s.newNote(c, position)
	d := &discussion{ID: fmt.Sprintf("%040x", first.ID), Notes: []*note{first}}
	s.discussions = append(s.discussions, d)
	if strings.HasSuffix(c.URL.Path, "/notes") {
		return http.StatusCreated, first
	}
	return http.StatusCreated, d
}

func (s *server) inDiff(position object) bool {
	if position["base_sha"] != s.Base() || position["start_sha"] != s.TargetAtPush() || position["head_sha"] != s.Head() {
		return false
	}
	oldLine, newLine := forgetest.Int(position, "old_line"), forgetest.Int(position, "new_line")
	return slices.ContainsFunc(s.Files(), func(file forgetest.File) bool {
		oldPath, newPath := file.Paths()
		line, shown := file.Shows(cmp.Or(newLine, oldLine), newLine == 0)
		return position["old_path"] == oldPath && position["new_path"] == newPath &&
			(position["position_type"] == "file" || shown && line.Old == oldLine && line.New == newLine)
	})
}

func (s *server) find(c call) *discussion {
	return s.discussions[slices.IndexFunc(s.discussions, func(d *discussion) bool { return d.ID == c.PathValue("id") })]
}

func (s *server) reply(c call) (int, any) {
	d := s.find(c)
	reply := s.newNote(c, d.Notes[0].Position)
	if d.Notes[0].Resolved {
		s.setResolver(reply, caller(c))
	}
	d.Notes = append(d.Notes, reply)
	return http.StatusCreated, reply
}

func (s *server) edit(c call) (int, any) {
	for _, d := range s.discussions {
		for _, n := range d.Notes {
			if strconv.Itoa(n.ID) == c.PathValue("id") && *n.Author == *caller(c) {
				n.Body = body(c)
				return http.StatusOK, n
			}
		}
	}
	return refuse(http.StatusForbidden, "403 Forbidden")
}

func (s *server) resolve(c call) (int, any) {
	d := s.find(c)
	for _, n := range d.Notes {
		n.Resolved, n.ResolvedBy, n.ResolvedAt = false, nil, nil
		if c.Fields["resolved"] == true {
			s.setResolver(n, caller(c))
		}
	}
	return http.StatusOK, d
}

func (s *server) setStatus(c call) (int, any) {
	if !slices.Contains([]any{"pending", "running", "success", "failed", "canceled", "skipped"}, c.Fields["state"]) {
		return refuse(http.StatusBadRequest, "state does not have a valid value")
	}
	project, sha, inFork := c.PathValue("project"), c.PathValue("sha"), c.PathValue("project") != forgetest.Project
	hasBranch := inFork == (s.source == forkID)
	switch id := forgetest.Int(c.Fields, "pipeline_id"); {
	case inFork && s.forkAccess != 0:
		return refuse(s.forkAccess, http.StatusText(s.forkAccess))
	case id != 0 && (s.pipeline["id"] != id || s.pipeline["sha"] != sha || inFork != (s.pipeline["project_id"] == forkID)):
		return refuse(http.StatusNotFound, "404 Pipeline for pipeline_id, sha and ref Not Found")
	case id == 0 && c.Fields["ref"] == nil && (!hasBranch || sha != s.Head()):
		return refuse(http.StatusNotFound, "404 References for commit Not Found")
	}
	s.lastID++
	status := object{"pipeline_id": c.Fields["pipeline_id"], "ref": c.Fields["ref"], "id": s.lastID, "name": c.Fields["name"], "status": c.Fields["state"], "description": c.Fields["description"]}
	s.statuses[project+" "+sha] = append(s.statuses[project+" "+sha], status)
	return http.StatusCreated, status
}

func (s *server) listStatuses(c call) (int, any) {
	if c.PathValue("project") != forgetest.Project && s.forkAccess == http.StatusNotFound {
		return refuse(http.StatusNotFound, "404 Project Not Found")
	}
	return http.StatusOK, forgetest.Page(c, s.statuses[c.PathValue("project")+" "+c.PathValue("sha")])
}
