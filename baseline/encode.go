package baseline

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/fingerprint"
)

// A group is one source file's part of the list: a divider, a line for each
// entry, and a blank line.
//
// Git merges two changes only if a line that neither touches lies between them.
// Dividers and blank lines are those lines. So a group keeps its place, and stays
// when its last entry goes; and each divider is unique, or a diff could show an
// added group as starting inside its neighbour.
type group struct {
	divider string
	path    string
	inUse   bool
}

// lastDivider ends the list, so that every entry's line ends in a comma.
const lastDivider = "end"

// line is an entry as it is written, with what people look for first.
type line struct {
	At        string             `json:"at,omitempty"`
	Rule      string             `json:"rule,omitempty"`
	Severity  finding.Severity   `json:"severity"`
	Title     string             `json:"title,omitempty"`
	Reason    string             `json:"reason,omitempty"`
	Expires   Date               `json:"expires,omitzero"`
	Producers []string           `json:"producers,omitempty"`
	ID        string             `json:"id"`
	Record    fingerprint.Record `json:"record"`
}

// Encode returns the baseline's file: JSON with one entry on each line, sorted
// by place. An entry that has not changed keeps its line, byte for byte.
func (b Baseline) Encode() ([]byte, error) {
	byPath := map[string][]*Entry{}
	for i := range b.Entries {
		e := &b.Entries[i]
		byPath[e.Record.Path] = append(byPath[e.Record.Path], e)
	}

	var out bytes.Buffer
	write := func(value any, then string) error {
		err := json.MarshalWrite(&out, value, jsontext.AllowInvalidUTF8(true))
		out.WriteString(then)
		return err
	}
	fmt.Fprintf(&out, "{\"version\": %d, \"entries\": [\n\n", version)
	for _, g := range b.layout(slices.Sorted(maps.Keys(byPath))) {
		if err := write(g.divider, ",\n"); err != nil {
			return nil, err
		}
		if g.inUse {
			for _, e := range slices.SortedFunc(slices.Values(byPath[g.path]), byPlace) {
				if err := write(e.line(), ",\n"); err != nil {
					return nil, fmt.Errorf("entry %s: %w", e.ID, err)
				}
			}
		}
		out.WriteByte('\n')
	}
	fmt.Fprintf(&out, "%q]}\n", lastDivider)
	if len(b.Entries) > MaxEntries || out.Len() > MaxBytes {
		return nil, errTooLarge
	}
	return out.Bytes(), nil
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
		taken[g.divider] = true
	}

	var groups []group
	for _, path := range paths {
		if placed[path] {
			continue
		}
		for len(had) > 0 && (!had[0].inUse || had[0].path < path) {
			groups, had = append(groups, had[0]), had[1:]
		}
		divider := dividerFor(path)
		for taken[divider] {
			divider = dividerFor(divider)
		}
		taken[divider] = true
		groups = append(groups, group{divider: divider, path: path, inUse: true})
	}
	return append(groups, had...)
}

func dividerFor(seed string) string {
	sum := sha256.Sum256([]byte(seed))
	return fmt.Sprintf("-- %x", sum[:4])
}

func (e *Entry) line() *line {
	return &line{
		At: e.Record.Location.String(), Rule: e.Record.Rule, Severity: e.Record.Severity, Title: e.Title,
		Reason: e.Reason, Expires: e.Expires, Producers: e.Producers, ID: e.ID, Record: e.Record,
	}
}

func byPlace(a, b *Entry) int {
	return cmp.Or(cmp.Compare(a.Record.Line, b.Record.Line), strings.Compare(a.ID, b.ID))
}
