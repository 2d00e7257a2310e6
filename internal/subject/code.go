package subject

import (
	"slices"
	"sync"
	"sync/atomic"
	"weak"

	"github.com/samefind/samefind/internal/locate"
)

// Code is one revision, read as statements. It is safe for concurrent use.
type Code struct {
	tree       *locate.Tree
	slots      sync.Map     // by path
	weight     atomic.Int64 // of all that was parsed
	index      func() *index
	dictionary func() locate.Dictionary
}

// A Change is a step from one revision to another.
type Change struct{ Before, After *Code }

// NewChange returns the code of two trees, either of which may be nil. It reads each
// file when that is first needed.
func NewChange(c locate.Change) Change { return Change{newCode(c.Before), newCode(c.After)} }

func newCode(tree *locate.Tree) *Code {
	c := &Code{tree: tree}
	c.index = sync.OnceValue(func() *index {
		paths := tree.Paths()
		return newIndex(len(paths), func(n int) *file { return c.file(paths[n]) })
	})
	c.dictionary = sync.OnceValue(func() locate.Dictionary { return locate.NewDictionary(c.words) })
	return c
}

// A parsed file is many times the size of its text, so of much code only the first
// part is kept. Another file is left to the garbage collector while it is not in use,
// until it has had to be parsed a few times.
const (
	keptWeight = 1 << 20 // by [locate.Weight]
	maxParses  = 4
)

// A slot holds a file once it is parsed.
type slot struct {
	sync.Mutex
	inUse  weak.Pointer[file]
	kept   *file
	parses int
}

// file returns the file at a path, or nil if there is no text to go by. It is the same
// one for as long as it, or any statement of it, is in use.
func (c *Code) file(path string) *file {
	held, _ := c.slots.LoadOrStore(path, new(slot))
	s := held.(*slot)
	s.Lock()
	defer s.Unlock()
	if f := s.inUse.Value(); f != nil {
		return f
	}
	source, symbols, ok := c.tree.Outline(path)
	if !ok {
		return nil
	}
	f := newFile(path, source, symbols)
	s.inUse, s.parses = weak.Make(f), s.parses+1
	if c.weight.Add(int64(locate.Weight(source))) <= keptWeight || s.parses == maxParses {
		s.kept = f
	}
	return f
}

// lacks reports whether a file is known not to exist.
func (c *Code) lacks(path string) bool { return c.tree.Content(path).Presence == locate.Absent }

// lacksAny reports whether the code lacks a statement with one of the outlines, which
// are first sought among the given statements.
func (c *Code) lacksAny(outlines []uint32, near []*statement) bool {
	return slices.ContainsFunc(outlines, func(outline uint32) bool {
		return !slices.ContainsFunc(near, func(s *statement) bool { return s.outline() == outline }) && len(c.index().byOutline.of(outline)) == 0
	})
}
