package subject

import (
	"slices"
	"sync"

	"github.com/samefind/samefind/internal/locate"
	"github.com/samefind/samefind/internal/parallel"
)

// Code is one revision, read as statements. It is safe for concurrent use.
type Code struct {
	tree       *locate.Tree
	later      *Code    // reads the files that the two share; may be nil
	files      sync.Map // by path: a function that returns the file
	index      func() *index
	dictionary func() locate.Dictionary
}

// A Change is a step from one revision to another.
type Change struct{ Before, After *Code }

// NewChange returns the code of two trees, either of which may be nil. It reads each
// file when that is first needed.
func NewChange(c locate.Change) Change {
	before, after := newCode(c.Before), newCode(c.After)
	before.later = after
	return Change{before, after}
}

func newCode(tree *locate.Tree) *Code {
	c := &Code{tree: tree}
	c.index = sync.OnceValue(func() *index {
		paths := tree.Paths()
		files := make([]*file, len(paths))
		parallel.Each(len(paths), func(i int) { files[i] = c.file(paths[i]) })
		return newIndex(slices.DeleteFunc(files, func(f *file) bool { return f == nil }))
	})
	c.dictionary = sync.OnceValue(func() locate.Dictionary { return locate.NewDictionary(c.words) })
	return c
}

// file returns the file at a path, or nil if there is no text to go by.
func (c *Code) file(path string) *file {
	if c.later != nil && (locate.Change{Before: c.tree, After: c.later.tree}).Shares(path) {
		return c.later.file(path)
	}
	get, ok := c.files.Load(path)
	if !ok {
		get, _ = c.files.LoadOrStore(path, sync.OnceValue(func() *file {
			if outline, ok := c.tree.Outline(path); ok {
				return newFile(path, outline)
			}
			return nil
		}))
	}
	return get.(func() *file)()
}

// lacks reports whether a file is known not to exist.
func (c *Code) lacks(path string) bool { return c.tree.Content(path).Presence == locate.Absent }

// lacksAny reports whether the code lacks a statement with one of the outlines, which
// are first sought among the given statements.
func (c *Code) lacksAny(outlines []uint32, near []*statement) bool {
	return slices.ContainsFunc(outlines, func(outline uint32) bool {
		return !slices.ContainsFunc(near, func(s *statement) bool { return s.outline() == outline }) && len(c.index().byOutline().of(outline)) == 0
	})
}
