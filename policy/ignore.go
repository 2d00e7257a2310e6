package policy

import (
	"fmt"
	"slices"
	"strings"

	"github.com/samefind/samefind/code"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/coverage"
	"github.com/samefind/samefind/internal/opaque"
)

// markers are those of the reviewed code.
type markers struct {
	scanner scanner
	paths   []string // that have any, sorted
	byPath  map[string][]marker
}

func newMarkers(s scanner, tree *code.Tree) markers {
	all := markers{scanner: s, byPath: map[string][]marker{}}
	for _, path := range opaque.Tree(tree).Paths() {
		if found := s.scan(path, tree.Content(path).Data); found != nil {
			all.paths, all.byPath[path] = append(all.paths, path), found
		}
	}
	return all
}

// apply marks the active findings that a marker silences. A marker that covers a
// baselined finding is in use too: it matters once that entry goes.
func (all markers) apply(open []*Ruling) {
	for _, r := range open {
		at := r.Record.Location
		if at.Line == 0 || at.Side == finding.OldSide {
			continue
		}
		file := all.byPath[at.Path]
		i, _ := slices.BinarySearchFunc(file, at.Line, func(m marker, line int) int { return m.lastLine() - line })
		for ; i < len(file) && file[i].Covers == at.Line; i++ {
			if m := &file[i]; m.fault == nil && m.silences(r) {
				if m.used = true; r.State == Active {
					r.State, r.Why = Ignored, fmt.Sprintf("ignored by the marker on line %d: %s", m.Line, m.Reason)
				}
			}
		}
	}
}

// lastLine returns the line that the marker covers or, if no code follows it,
// its own. Either way it does not decrease from one marker to the next.
func (m *marker) lastLine() int { return max(m.Line, m.Covers) }

// notices reports the markers that are malformed, and the unused ones among
// those whose code a run looked at.
func (all markers) notices(reviewed coverage.Coverage) (notices []Notice) {
	for _, path := range all.paths {
		for _, m := range all.byPath[path] {
			switch {
			case m.fault != nil:
				notices = append(notices, Notice{m.Location, "malformed ignore marker, which silences nothing: " + m.fault.Error()})
			case m.used || !reviewed.Covers(finding.Location{Path: path, Line: m.lastLine()}):
			case m.Scopes == nil:
				notices = append(notices, Notice{m.Location, "unused ignore marker: no finding starts on the line that it covers"})
			default:
				notices = append(notices, Notice{m.Location, fmt.Sprintf(
					"unused ignore marker: no finding of [%s] starts on the line that it covers", strings.Join(m.Scopes, ", "))})
			}
		}
	}
	return notices
}

// addedSince returns the working markers that the base lacks, in the files that
// it holds. One that has other scopes, or covers other code, is another marker.
func (all markers) addedSince(base *code.Tree) (added []Ignore) {
	type identity struct{ scopes, reason, code string }
	identify := func(m marker) identity { return identity{strings.Join(m.Scopes, ","), m.Reason, m.code} }
	for _, path := range opaque.Tree(base).Paths() {
		if all.byPath[path] == nil {
			continue
		}
		had := map[identity]int{}
		for _, m := range all.scanner.scan(path, base.Content(path).Data) {
			if m.fault == nil {
				had[identify(m)]++
			}
		}
		for _, m := range all.byPath[path] {
			if m.fault != nil {
				continue
			}
			if had[identify(m)]--; had[identify(m)] < 0 {
				added = append(added, m.Ignore)
			}
		}
	}
	return added
}
