package github_test

import (
	"net/http"
	"strings"
)

// permission gives everyone a read permission, as on a public repository.
func permission(c call) (int, any) {
	if c.PathValue("login") == "dev" {
		return http.StatusOK, object{"permission": "write", "role_name": "maintain"}
	}
	return http.StatusOK, object{"permission": "read", "role_name": "triage"}
}

// actor gives an app's login as GraphQL does.
func actor(login string) object {
	if slug, isApp := strings.CutSuffix(login, "[bot]"); isApp {
		return object{"__typename": "Bot", "login": slug}
	}
	return object{"__typename": "User", "login": login}
}

func (s *server) react(comment string, up bool) {
	s.reactions[comment] = map[bool]string{true: "THUMBS_UP", false: "THUMBS_DOWN"}[up]
}

// reactionGroups has the viewer's own reaction in each group, which does not count.
func (s *server) reactionGroups(comment string) (groups []object) {
	for _, content := range []string{"THUMBS_UP", "THUMBS_DOWN", "LAUGH"} {
		count := 1
		if s.reactions[comment] == content {
			count++
		}
		groups = append(groups, object{"content": content, "viewerHasReacted": true, "reactors": object{"totalCount": count}})
	}
	return groups
}

// placeOf takes a thread for outdated once its file has changed. It then has no line.
func (s *server) placeOf(t *reviewThread) object {
	place := object{
		"path": t.opening["path"], "diffSide": t.opening["side"], "line": nil, "startLine": nil,
		"originalLine": t.opening["line"], "originalStartLine": t.opening["start_line"],
	}
	if commit := s.Resolve(text(t.opening, "commit_id")); commit != "" && s.Ask("diff", "--name-only", commit, s.Head(), "--", text(t.opening, "path")) == "" {
		place["line"], place["startLine"] = t.opening["line"], t.opening["start_line"]
	}
	return place
}
