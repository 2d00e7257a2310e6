package gitlab_test

import (
	"net/http"

	"github.com/samefind/samefind/internal/testkit/forgetest"
)

// member makes the stranger a Reporter, who may resolve threads and may not push.
func member(c call) (int, any) {
	level, ok := map[string]int{"1": 30, "2": 40, "3": 20}[c.PathValue("id")]
	if !ok {
		return refuse(http.StatusNotFound, "404 Not found")
	}
	return http.StatusOK, object{"state": "active", "access_level": level}
}

func (s *server) listAwards(c call) (int, any) {
	return http.StatusOK, forgetest.Page(c, s.awards[c.PathValue("id")])
}

// react also adds the bot's own reaction, which does not count.
func (s *server) react(note string, up bool) {
	name := map[bool]string{true: "thumbsup", false: "thumbsdown_tone2"}[up]
	s.awards[note] = append(s.awards[note], object{"name": name, "user": dev}, object{"name": name, "user": bot})
}

func (s *server) setResolver(n *note, by *user) {
	if !n.Resolved && !n.System {
		n.Resolved, n.ResolvedBy, n.ResolvedAt = true, by, new(s.Now())
	}
}

// push outdates the discussions on the files that it changes. GitLab then adds a note to
// each and, if the project says so, resolves it in the pusher's name.
func (s *server) push(changed files) string {
	for _, d := range s.discussions {
		if len(d.Notes) == 0 || changed[text(d.Notes[0].Position, "new_path")] == "" {
			continue
		}
		d.Notes = append(d.Notes, &note{Body: "changed this line in version 2 of the diff", System: true, Author: dev, CreatedAt: s.Now()})
		for _, n := range d.Notes {
			if s.resolveOutdated {
				s.setResolver(n, dev)
			}
		}
	}
	return s.Push(changed)
}
