package baseline

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/fingerprint"
	"github.com/samefind/samefind/internal/digest"
	"github.com/samefind/samefind/internal/limit"
)

// A group is one source file's part of the list: a line for each entry, between
// two dividers that bear the group's tag.
//
// Git merges two changes only if a line that neither touches lies between them.
// Dividers are those lines. So a group keeps its place, and stays when its last
// entry goes; and its tag is unique, or a diff could show an added group as
// starting inside its neighbour.
type group struct {
	tag   string
	path  string
	inUse bool
}

// What precedes the tag in a group's dividers.
const opener, closer = "begin ", "end "

// GitAttributes is the text of a .gitattributes file to keep beside baseline.json.
// It settles the one case that no layout can: two branches that add lines at the
// same place.
const GitAttributes = "# Each line of the baseline stands alone, so a merge can keep both sides.\nbaseline.json merge=union\n"

// line is an entry as it is written, with what people look for first.
type line struct {
	At         string             `json:"at,omitempty"`
	Rule       string             `json:"rule,omitempty"`
	Severity   finding.Severity   `json:"severity"`
	Title      string             `json:"title,omitempty"`
	Reason     string             `json:"reason,omitempty"`
	Expires    Date               `json:"expires,omitzero"`
	Producers  []string           `json:"producers,omitempty"`
	Categories []string           `json:"categories,omitempty"`
	ID         string             `json:"id"`
	Record     fingerprint.Record `json:"record"`
}

// Encode returns the baseline's file: JSON with one entry on each line, sorted
// by place. An entry that has not changed keeps its line, byte for byte.
func (b Baseline) Encode() ([]byte, error) {
	byPath := map[string][]*Entry{}
	for i := range b.Entries {
		e := &b.Entries[i]
		byPath[e.Record.Path] = append(byPath[e.Record.Path], e)
	}

	var elements []any
	for _, g := range b.layout(slices.Sorted(maps.Keys(byPath))) {
		elements = append(elements, opener+g.tag)
		if g.inUse {
			for _, e := range slices.SortedFunc(slices.Values(byPath[g.path]), byPlace) {
				elements = append(elements, e.line())
			}
		}
		elements = append(elements, closer+g.tag)
	}

	var out bytes.Buffer
	fmt.Fprintf(&out, `{"version": %d, "entries": [`+"\n", b.version())
	for _, element := range elements {
		if err := json.MarshalWrite(&out, element, jsontext.AllowInvalidUTF8(true)); err != nil {
			return nil, err
		}
		if out.WriteString(",\n"); out.Len() > limit.BaselineBytes {
			break
		}
	}
	out.WriteString(`"end"]}` + "\n") // so that the last line above can have its comma too
	if len(b.Entries) > limit.BaselineEntries || out.Len() > limit.BaselineBytes {
		return nil, errTooLarge
	}
	return out.Bytes(), nil
}

// version returns the first that can hold the baseline, so that older releases read it if they can.
func (b Baseline) version() int {
	if slices.ContainsFunc(b.Entries, func(e Entry) bool { return len(e.Categories) > 0 }) {
		return latestVersion
	}
	return 1
}

// layout returns the groups that the file had, with one added in order for each
// of the sorted paths that had none. No path has two groups in use.
func (b Baseline) layout(paths []string) []group {
	had := slices.Clone(b.groups)
	placed, taken := map[string]bool{}, map[string]bool{}
	for i := range had {
		g := &had[i]
		if g.inUse = g.inUse && !placed[g.path]; g.inUse {
			placed[g.path] = true
		}
		taken[g.tag] = true
	}

	var groups []group
	for _, path := range paths {
		if placed[path] {
			continue
		}
		for len(had) > 0 && (!had[0].inUse || had[0].path < path) {
			groups, had = append(groups, had[0]), had[1:]
		}
		tag := tagFor(path)
		for taken[tag] {
			tag = tagFor(tag)
		}
		taken[tag] = true
		groups = append(groups, group{tag: tag, path: path, inUse: true})
	}
	return append(groups, had...)
}

func tagFor(seed string) string { return digest.Full(seed)[:8] }

func (e *Entry) line() *line {
	return &line{
		At: e.Record.String(), Rule: e.Record.Rule, Severity: e.Record.Severity, Title: e.Title,
		Reason: e.Reason, Expires: e.Expires, Producers: e.Producers, Categories: e.Categories, ID: e.ID, Record: e.Record,
	}
}

func byPlace(a, b *Entry) int {
	return cmp.Or(cmp.Compare(a.Record.Line, b.Record.Line), strings.Compare(a.ID, b.ID))
}
