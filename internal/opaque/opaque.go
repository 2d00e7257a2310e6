// Package opaque opens, for the engines, the values whose insides the public API
// hides: a record's evidence, and a tree of files.
package opaque

import (
	"github.com/samefind/samefind/code"
	"github.com/samefind/samefind/internal/locate"
	"github.com/samefind/samefind/internal/secret"
	"github.com/samefind/samefind/internal/wording"
)

// Evidence holds [Parts] where importers cannot reach them.
type Evidence struct{ parts Parts }

// Parts are the hashes that describe a finding's code and its text.
type Parts struct {
	code *locate.Sketch // nil if no code was read, which keeps a million such records small
	Text wording.Wording
	// Message is a linter's.
	Message wording.Message
	// Values is nil unless the finding is about a secret, and its code was read.
	Values *secret.Digest
}

// Code describes the flagged code.
func (p *Parts) Code() locate.Sketch {
	if p.code == nil {
		return locate.Sketch{}
	}
	return *p.code
}

// SetCode changes the description of the flagged code, and not that of any copy of p.
func (p *Parts) SetCode(s locate.Sketch) {
	if p.code = nil; !s.IsZero() {
		p.code = new(s)
	}
}

// Open returns the parts of e, to read or to change.
func Open(e *Evidence) *Parts { return &e.parts }

// Tree returns the engine's view of t, which may be nil.
func Tree(t *code.Tree) *locate.Tree { return (*locate.Tree)(t) }

// Change returns the engine's view of c.
func Change(c code.Change) locate.Change {
	return locate.Change{Before: Tree(c.Before), After: Tree(c.After)}
}
