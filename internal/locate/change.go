package locate

import (
	"bytes"
	"sync"
)

// A Change is a step from one revision to another. Either tree may be nil.
type Change struct {
	Before, After *Tree
}

// A comparison holds what is worked out about two trees, once and only if asked for.
type comparison struct {
	unchanged func() map[string]bool
	alignment func() *alignment
}

func (c Change) comparison() *comparison {
	c.After.mu.Lock()
	defer c.After.mu.Unlock()
	if c.After.comparisons[c.Before] == nil {
		c.After.comparisons[c.Before] = &comparison{
			unchanged: sync.OnceValue(c.unchangedFiles),
			alignment: sync.OnceValue(func() *alignment { return align(c) }),
		}
	}
	return c.After.comparisons[c.Before]
}

func (c Change) alignment() *alignment { return c.comparison().alignment() }

// Shares reports whether the two trees hold one and the same file at a path.
func (c Change) Shares(path string) bool {
	return c.Before != nil && c.After != nil && c.Before.files[path] != nil && c.Before.files[path] == c.After.files[path]
}

// unchanged reports whether a file has the same bytes in both trees.
func (c Change) unchanged(path string) bool { return c.comparison().unchanged()[path] }

func (c Change) unchangedFiles() map[string]bool {
	same := make(map[string]bool, len(c.Before.paths))
	for _, path := range c.Before.paths {
		before, after := c.Before.Content(path).Data, c.After.Content(path).Data
		same[path] = before != nil && after != nil && bytes.Equal(before, after)
	}
	return same
}
