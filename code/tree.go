// Package code holds the source files that findings are about.
//
// A [Content] is what is known about one file, and a [Tree] holds those that
// were read at one revision. The pure packages take a [Change] of two trees, and
// follow flagged code through it. A samefind.Tracker builds all three for you.
package code

import (
	"github.com/samefind/samefind/internal/locate"
	"github.com/samefind/samefind/symbol"
)

// A Tree holds the files that were read at one revision. Every other path is
// [Unknown], as is every path of a nil *Tree. It is opaque, and safe for
// concurrent use.
type Tree locate.Tree

// A Change is a step from one revision to another. Either tree may be nil.
type Change struct {
	Before, After *Tree
}

// NewTree returns a tree of the given files, by clean path. It analyses each
// when it is first needed. A nil finder means [symbol.Find]; any other must be
// safe for concurrent use.
func NewTree(files map[string]Content, finder symbol.Finder) *Tree {
	return (*Tree)(locate.NewTree(nil, finder)).With(files)
}

// With returns a tree that holds more files. It shares the work already done on t.
func (t *Tree) With(files map[string]Content) *Tree {
	contents := make(map[string]locate.Content, len(files))
	for path, c := range files {
		contents[path] = locate.Content{Presence: locate.Presence(c.Presence), Data: c.Data, Patch: c.Patch, OldSide: c.OldSide}
	}
	return (*Tree)((*locate.Tree)(t).With(contents))
}

// Content returns what is known about a path, with its data as UTF-8.
func (t *Tree) Content(path string) Content {
	c := (*locate.Tree)(t).Content(path)
	return Content{Presence: Presence(c.Presence), Data: c.Data, Patch: c.Patch, OldSide: c.OldSide}
}
