package subject

import (
	"slices"
	"strings"
	"sync"

	"github.com/samefind/samefind/internal/locate"
	"github.com/samefind/samefind/internal/parallel"
	"github.com/samefind/samefind/symbol"
)

// Code is one revision, read as statements. It is safe for concurrent use.
type Code struct {
	tree       *locate.Tree
	files      func() map[string]func() *file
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
	c.files = sync.OnceValue(func() map[string]func() *file {
		files := map[string]func() *file{}
		for _, path := range tree.Paths() {
			files[path] = sync.OnceValue(func() *file {
				if source, symbols, ok := tree.Outline(path); ok {
					return newFile(path, source, symbols)
				}
				return nil
			})
		}
		return files
	})
	c.index = sync.OnceValue(func() *index { return newIndex(c.all()...) })
	c.dictionary = sync.OnceValue(func() locate.Dictionary { return locate.NewDictionary(c.words) })
	return c
}

// all returns the files that have text.
func (c *Code) all() []*file {
	paths := c.tree.Paths()
	files := make([]*file, len(paths))
	parallel.Each(len(paths), func(i int) { files[i] = c.file(paths[i]) })
	return slices.DeleteFunc(files, func(f *file) bool { return f == nil })
}

// file returns the file at a path, or nil if there is no text to go by.
func (c *Code) file(path string) *file {
	if read := c.files()[path]; read != nil {
		return read()
	}
	return nil
}

// lacks reports whether a file is known not to exist.
func (c *Code) lacks(path string) bool { return c.tree.Content(path).Presence == locate.Absent }

// lacksAny reports whether the code lacks a statement with one of the outlines, which
// are first sought among the given statements.
func (c *Code) lacksAny(outlines []uint32, near []*statement) bool {
	return slices.ContainsFunc(outlines, func(outline uint32) bool {
		return !slices.ContainsFunc(near, func(s *statement) bool { return s.outline() == outline }) && c.index().byOutline[outline] == nil
	})
}

// An index finds statements by their words, and the names of symbols.
type index struct {
	byWord    map[trait][]*statement
	byID      map[uint32][]*statement
	byOutline map[uint32][]*statement
	defined   map[trait]bool // the calls that name a symbol
}

func newIndex(files ...*file) *index {
	x := &index{byWord: map[trait][]*statement{}, byID: map[uint32][]*statement{}, byOutline: map[uint32][]*statement{}, defined: map[trait]bool{}}
	for _, f := range files {
		for _, overloads := range f.named {
			x.defined[newTrait(call, leafOf(overloads[0]))] = true
		}
		for _, s := range f.statements {
			x.byID[s.id] = append(x.byID[s.id], s)
			x.byOutline[s.outline()] = append(x.byOutline[s.outline()], s)
			for _, t := range s.traits {
				if with := x.byWord[t]; t.isWord() && (len(with) == 0 || with[len(with)-1] != s) {
					x.byWord[t] = append(with, s)
				}
			}
		}
	}
	return x
}

func leafOf(s symbol.Symbol) string { return s.Name[strings.LastIndexByte(s.Name, '.')+1:] }

// like returns a bounded number of statements that have an ID, or some of the rarer
// of the given words. One may be there twice.
func (x *index) like(id uint32, words []trait) []*statement {
	const maxLists, maxEach = 3, 16
	var lists [][]*statement
	for _, word := range words {
		if with := x.byWord[word]; len(with) > 0 {
			lists = append(lists, with)
		}
	}
	slices.SortStableFunc(lists, func(a, b []*statement) int { return len(a) - len(b) })
	same := x.byID[id]
	found := slices.Clone(same[:min(len(same), maxReported)])
	for _, list := range lists[:min(len(lists), maxLists)] {
		found = append(found, list[:min(len(list), maxEach)]...)
	}
	return found
}
