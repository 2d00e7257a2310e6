package subject

import (
	"slices"
	"sync"
	"sync/atomic"

	"github.com/samefind/samefind/internal/fnv"
)

// A statement is a line of code, with those that continue it, or a line of comment.
type statement struct {
	tokens tokens
	file   *file
	index  int // among the file's statements
	// traits are in the order of their tokens.
	traits []trait
	// id hashes the traits, so it outlasts formatting and comments.
	id uint32
	// derived is nil for most statements, which are never looked at closely.
	derived atomic.Pointer[derived]
}

func (f *file) newStatement(ts tokens, index int) *statement {
	s := &statement{tokens: ts, file: f, index: index, traits: make([]trait, 0, len(ts))}
	s.describe()
	return s
}

// describe sets the traits and the ID that follow from the statement's tokens. It uses
// the room of any earlier traits again.
func (s *statement) describe() {
	s.traits = s.traits[:0]
	for t := range s.file.traitsOf(s.tokens) {
		s.traits = append(s.traits, t)
	}
	s.id = hashOf(s.traits, nil)
}

// derived is what is worked out about a statement once, when it is first needed.
type derived struct {
	words       func() []trait
	definitions func() []*statement // see [statement.findDefinitions]
	inlined     func() *statement   // see [statement.inline]
	splices     sync.Map            // of inputs, by hazard
}

func (s *statement) derive() *derived {
	if s.derived.Load() == nil {
		s.derived.CompareAndSwap(nil, &derived{
			words:       sync.OnceValue(func() []trait { return wordsOf(s) }),
			definitions: sync.OnceValue(s.findDefinitions),
			inlined:     sync.OnceValue(s.inline),
		})
	}
	return s.derived.Load()
}

func (s *statement) words() []trait            { return s.derive().words() }
func (s *statement) definitions() []*statement { return s.derive().definitions() }
func (s *statement) inlined() *statement       { return s.derive().inlined() }

func (s *statement) first() int { return int(s.tokens[0].line) }
func (s *statement) last() int  { return int(s.tokens[len(s.tokens)-1].line) }

// isComment reports whether the statement is a comment, or a string that serves as one.
func (s *statement) isComment() bool {
	return s.tokens[0].class == remark ||
		s.file.isProgram && !slices.ContainsFunc(s.tokens, func(t token) bool { return t.class != quoted })
}

func (s *statement) hasString() bool {
	return slices.ContainsFunc(s.tokens, func(t token) bool { return t.class == quoted })
}

// outline hashes what the statement does, and its text.
func (s *statement) outline() uint32 {
	return hashOf(s.traits, func(t trait) bool { return t.isOperation() || t.kind() == text })
}

// place tells a statement from its copies: it also hashes its symbol's name and the
// statement before it.
func (s *statement) place() uint32 {
	h := fnv.Start.Mix(s.id).Mix(fnv.Sum(s.file.symbols.At(s.first()).Name))
	if s.index > 0 {
		h = h.Mix(s.file.summaries[s.index-1].id)
	}
	return h.Sum() & hashMask
}

// digestOf hashes statements, without their comments. It is never 0.
func digestOf(statements []*statement) uint32 {
	h := fnv.Start
	for _, s := range statements {
		h = s.mixInto(h)
	}
	return h.Sum() | 1
}

func (s *statement) mixInto(digest fnv.Hash) fnv.Hash {
	if s.isComment() {
		return digest
	}
	return digest.Mix(s.id)
}
