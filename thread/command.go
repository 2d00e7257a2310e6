package thread

import (
	"strings"

	"github.com/samefind/samefind/internal/digest"
	"github.com/samefind/samefind/internal/lazy"
	"github.com/samefind/samefind/internal/markdown"
)

const dismissCommand = "/samefind dismiss"

func hasMarker(c Comment) bool {
	_, start := findMarker(c.Body)
	return start != nil
}

func commandsIn(comments []Comment, inThread bool) (found []decision) {
	for _, c := range comments {
		if hasMarker(c) || !strings.Contains(strings.ToLower(c.Body), "/samefind") {
			continue
		}
		for _, line := range markdown.OwnLines(c.Body) {
			d, ok := parseCommand(line)
			if !ok {
				continue
			}
			// The reason may be edited, and the decision stays the same one.
			d.key, d.by = digest.Short(c.ID+" "+strings.Join(d.ids, " ")), c.Author
			if d.fault = d.check(inThread); c.Ours {
				d.fault = "the reviewer's own account wrote it" // perhaps only echoing somebody
			}
			found = append(found, d)
		}
	}
	return found
}

// idLike also matches an ID that was cut short, which must not pass for a reason.
var idLike = lazy.Regexp("^`?([0-9a-f]{7,})`?[,:]?$")

// parseCommand reads "/samefind dismiss [ID...] REASON".
func parseCommand(line string) (d decision, ok bool) {
	words := strings.Fields(line)
	if len(words) < 2 || !strings.EqualFold(words[0]+" "+strings.TrimSuffix(words[1], ":"), dismissCommand) {
		return decision{}, false
	}
	for words = words[2:]; len(words) > 0; words = words[1:] {
		id := idLike().FindStringSubmatch(strings.ToLower(words[0]))
		if id == nil {
			break
		}
		d.ids = append(d.ids, id[1])
	}
	d.reason = clip(strings.Join(words, " "))
	return d, true
}

// clip keeps a reason short enough for a marker.
func clip(reason string) string {
	const maxBytes = 300
	return fit(reason, maxBytes, func(text string) string { return text })
}
