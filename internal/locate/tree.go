package locate

import (
	"maps"
	"slices"
	"sync"

	"github.com/samefind/samefind/internal/parallel"
	"github.com/samefind/samefind/symbol"
)

// A Tree holds the files that were read at one revision. Every other path is
// [Unknown], as is every path of a nil *Tree. It is safe for concurrent use.
type Tree struct {
	finder symbol.Finder
	files  map[string]*file
	paths  []string
	weight int // of the files that are not skipped
	index  func() *tokenIndex

	mu          sync.Mutex
	comparisons map[*Tree]*comparison // by the earlier tree
}

// NewTree returns a tree of the given files, by clean path. It analyses each
// when it is first needed. A nil finder means [symbol.Find]; any other must be
// safe for concurrent use.
func NewTree(files map[string]Content, finder symbol.Finder) *Tree {
	if finder == nil {
		finder = symbol.Find
	}
	return (&Tree{finder: finder}).With(files)
}

// With returns a tree that holds more files. It shares the work already done on t.
func (t *Tree) With(files map[string]Content) *Tree {
	if t == nil || t.finder == nil {
		return NewTree(files, nil)
	}
	wider := make(map[string]*file, len(t.files)+len(files))
	maps.Copy(wider, t.files)
	for path, content := range files {
		f := &file{path: path, content: decode(content), finder: t.finder}
		f.secrets, wider[path] = sync.OnceValue(f.findSecrets), f
	}
	next := treeOf(wider, t.finder)
	next.weight = t.weight
	for _, path := range next.paths {
		if _, added := files[path]; added {
			wider[path].skipped = !next.admit(wider[path].content.Data)
		}
	}
	return next
}

// Join returns a tree that also holds the file at each path of another tree. It shares the
// work on that file, and so whether it is past the bounds.
func (t *Tree) Join(from map[string]*Tree) *Tree {
	files, weight := make(map[string]*file, len(t.files)+len(from)), t.weight
	maps.Copy(files, t.files)
	for path, other := range from {
		if files[path] = other.files[path]; !other.Skips(path) {
			weight += Weight(other.Content(path).Data)
		}
	}
	next := treeOf(files, t.finder)
	next.weight = weight
	return next
}

// AnalyseEarly starts the work that a finding in a file will need. Whoever needs it waits for it.
func (t *Tree) AnalyseEarly(path string) {
	go t.Secrets(path)
	go t.file(path)
}

// Sharing returns a tree that holds, besides its own files, those of another that it has not
// read. They are taken to be the same in both, and are analysed once.
func (t *Tree) Sharing(other *Tree) *Tree {
	files := maps.Clone(other.files)
	if t != nil {
		maps.Copy(files, t.files)
	}
	return treeOf(files, other.finder)
}

func treeOf(files map[string]*file, finder symbol.Finder) *Tree {
	t := &Tree{finder: finder, files: files, paths: slices.Sorted(maps.Keys(files)), comparisons: map[*Tree]*comparison{}}
	t.index = sync.OnceValue(func() *tokenIndex { return newTokenIndex(t) })
	return t
}

// Content returns what is known about a path, with its data as UTF-8.
func (t *Tree) Content(path string) Content {
	if t == nil || t.files[path] == nil {
		return Content{}
	}
	return t.files[path].content
}

// Paths returns the paths that were read, in order.
func (t *Tree) Paths() []string {
	if t == nil {
		return nil
	}
	return slices.Clone(t.paths)
}

// file returns the analysed file at path, or nil if there is no text to go by.
func (t *Tree) file(path string) *file {
	if c := t.Content(path); c.Presence != Present || c.Data == nil && c.Patch == nil || t.Skips(path) {
		return nil
	}
	f := t.files[path]
	f.once.Do(f.analyse)
	return f
}

// analysed returns the files at those of the paths that have text.
func (t *Tree) analysed(paths []string) []*file {
	files := make([]*file, len(paths))
	parallel.Each(len(paths), func(i int) { files[i] = t.file(paths[i]) })
	return slices.DeleteFunc(files, func(f *file) bool { return f == nil })
}
