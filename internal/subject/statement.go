package subject

import (
	"slices"
	"sync"
	"sync/atomic"

	"github.com/samefind/samefind/internal/fnv"
)

// A statement whose brackets stay open ends with the line on which it grows long, or
// else when it has the most tokens.
const (
	longStatement      = 150
	maxStatementTokens = 300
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

func (s *statement) first() int { return s.tokens[0].line }
func (s *statement) last() int  { return s.tokens[len(s.tokens)-1].line }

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
		h = h.Mix(s.file.statements[s.index-1].id)
	}
	return h.Sum() & hashMask
}

// split groups tokens into statements, in order of their first lines. A statement ends
// with its line unless, in a program, a string or a bracket other than a block's is open,
// or an operator joins the lines.
func split(all tokens, isProgram bool) (statements []tokens) {
	var current tokens
	var start int // of current
	var comments []tokens
	var open []string
	end := func() {
		if len(current) > 0 {
			statements = append(statements, current)
		}
		statements, current, comments = append(statements, comments...), nil, nil
	}
	for i, t := range all {
		if t.class == remark {
			comments = append(comments, all[i:i+1])
			continue
		}
		last := current.at(len(current) - 1)
		inBrackets := len(open) > 0 && open[len(open)-1] != "{"
		inString := last.class == quoted && t.class == quoted && !endsInQuote(last.text) || last.is(")") && t.class == quoted && !startsWithQuote(t.text)
		continues := isProgram && (inBrackets || inString || joins(last, t))
		switch newLine := t.line > last.line; {
		case newLine && len(current) >= longStatement, len(current) >= maxStatementTokens:
			open = nil
			end()
		case last.is(";") && !inBrackets, newLine && !continues:
			end()
		}
		if len(current) == 0 {
			start = i
		}
		if start+len(current) == i { // no comment breaks it, so it need not be copied
			current = all[start : i+1 : i+1]
		} else {
			current = append(current, t)
		}
		if t.opens() {
			if last.is("var", "const", "import") { // a group of declarations is a block
				t.text = "{"
			}
			open = append(open, t.text)
		} else if t.closes() && len(open) > 0 {
			open = open[:len(open)-1]
		}
	}
	end()
	return statements
}

// joins reports whether an operator joins the end of one line to the start of the next.
func joins(end, start token) bool {
	return end.is("=", ":=", `\`, ".", "+", "%", "&&", "||") || start.is(".", "?.", "+", "%", "&&", "||", interpolation)
}

func isQuote(c rune) bool { return c == '"' || c == '\'' || c == '`' }

func startsWithQuote(text string) bool { return isQuote(rune(text[0])) }

// endsInQuote reports whether a line of a string is its last. A line of quotes alone may
// be its first.
func endsInQuote(text string) bool { return isQuote(rune(text[len(text)-1])) && len(words(text)) > 0 }
