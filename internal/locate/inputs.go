package locate

import (
	"bytes"
	"slices"

	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/lazy"
	"github.com/samefind/samefind/internal/lex"
)

// Flag is a finding's place, and the sketch that was made of it.
type Flag struct {
	finding.Location
	Sketch
}

// GainedInputs reports whether the statement that is flagged now uses a name that the one
// flagged earlier was not seen to use. Renaming and reformatting add none. A linter's
// place is exact, while a model may point beside code that is as it was.
func (c Change) GainedInputs(old, now Flag, exact bool) bool {
	if !old.HasCode() || !now.HasCode() || old.span.hash == now.span.hash || now.Rewrapped(old.Sketch) || now.Side == finding.OldSide {
		return false
	}
	seen := old.window[old.from:min(len(old.window), int(old.from)+int(old.span.length))]
	f := c.After.file(now.Path)
	if f == nil {
		return slices.ContainsFunc(now.flagged(), func(t token) bool { return mayBeName(t) && !slices.Contains(seen, t) })
	}
	gained := false
	from, end := f.statement(now.Location)
	for at := from + old.joined(f.tokens[from:end]); at < end && !gained; at++ {
		gained = !slices.Contains(seen, f.tokens[at]) && f.isInput(at) && !c.After.renames(f, at, &old.Sketch)
	}
	if !gained {
		return false
	}
	p := c.Locate(old.Location, old.Sketch)
	return p.State < Renamed || exact && (p.Path != now.Path || p.Line != now.Line && !p.Wrapped.Has(now.Line))
}

// joined counts the first tokens of a statement that stood on the lines above the sketch's.
func (s *Sketch) joined(statement []token) int {
	for n := int(s.from); n > 0; n-- {
		if hasPrefix(statement, s.window[int(s.from)-n:s.from+1]) {
			return n
		}
	}
	return 0
}

// Rewrapped reports whether the flagged lines only break elsewhere than an earlier sketch's:
// they differ, yet each sketch shows all of the other's around the same column.
func (s Sketch) Rewrapped(earlier Sketch) bool {
	if !s.HasCode() || !earlier.HasCode() || s.span.hash == earlier.span.hash {
		return false
	}
	shows := func(a, b *Sketch) bool {
		end := int(b.from) + int(b.span.length)
		var x, y [maxLineTokens + 2*maxContextTokens]token
		return end <= len(b.window) &&
			hasSuffix(appendBare(x[:0], a.window[:a.anchor]), appendBare(y[:0], b.window[b.from:b.anchor])) &&
			hasPrefix(appendBare(x[:0], a.window[a.anchor:]), appendBare(y[:0], b.window[b.anchor:max(end, int(b.anchor))]))
	}
	return shows(&s, &earlier) && shows(&earlier, &s)
}

// appendBare appends tokens without brackets, which count only where no line break precedes them.
func appendBare(out, tokens []token) []token {
	return slices.DeleteFunc(append(out, tokens...), func(t token) bool { return t == signs['('] })
}

// isAssigned reports whether the tokens after a name give it a value.
func isAssigned(after []token) bool {
	is := func(i int, sign string) bool { return i < len(after) && after[i] == newToken(syntax, sign) }
	return is(0, "=") && !is(1, "=") || is(0, ":") && is(1, "=")
}

// isInput reports whether a token is a name that supplies a value. One that is assigned to,
// that prefixes a string, or that is called on another name does not.
func (f *file) isInput(at int) bool {
	after := f.tokens[at+1:]
	if !mayBeName(f.tokens[at]) || len(after) < 2 {
		return mayBeName(f.tokens[at])
	}
	prefix := after[0] == newToken(syntax, `"`) && lex.IsWord(f.text[f.offsets[at+1]-1])
	applied := after[0] == newToken(syntax, "(") && mayBeName(after[1])
	return !isAssigned(after) && !prefix && !applied
}

// mayBeName also holds for the keywords of one language that are common names in others.
func mayBeName(t token) bool {
	return t.kind() == name || t == newToken(syntax, "val") || t == newToken(syntax, "fn") || t == newToken(syntax, "func")
}

// renames reports whether a token of f names a definition of the tree, and stands between the
// same neighbours as a flagged name of the sketch that the file has lost.
func (t *Tree) renames(f *file, at int, old *Sketch) bool {
	index := t.index()
	for i := int(old.from); i < len(old.window) && index.defined[f.tokens[at]]; i++ {
		if commonRun(old.window, i-1, f.tokens, at-1, -1) > 0 && commonRun(old.window, i+1, f.tokens, at+1, 1) > 0 &&
			mayBeName(old.window[i]) && !index.has(old.window[i], f, 0, len(f.tokens), func(int) bool { return true }) {
			return true
		}
	}
	return false
}

// opensBlock matches a line's text from its last token on, if statements follow it.
var opensBlock = lazy.Regexp(`^(:|do\b|([\w">]|\(\s*\)).*\{|.*\)\s*\{)\s*(#.*|//.*)?\r?$`)

// statement returns the range of tokens of the first statement in a range: its first line, and those
// that continue it, up to any block. An import, or a definition's header, declares its
// names and has none.
func (f *file) statement(at finding.Location) (from, end int) {
	first := f.lineFrom(at.Line)
	if first == len(f.lines) {
		return 0, 0
	}
	start := f.lines[first]
	if t := f.tokens[start.first]; !start.inString && (t == newToken(syntax, "import") || t == newToken(syntax, "from")) {
		return 0, 0
	}
	from, last := start.clipStart(f.tokenAtColumn(start, at.Column)), first
	for ; last+1 < len(f.lines) && int(f.lines[last].end) < from+maxSpanTokens; last++ {
		l, next := f.lines[last], f.lines[last+1]
		rest, _, _ := bytes.Cut(f.text[f.offsets[l.end-1]:], []byte("\n"))
		continues := next.inString || f.indentation(next) > f.indentation(start) && !opensBlock().Match(rest)
		if int(next.number) > at.LastLine() || !continues {
			break
		}
	}
	end = min(int(f.lines[last].end), from+maxSpanTokens)

	if scope := &f.scopes[start.scope]; scope.id != 0 && scope.End > int(f.lines[last].number) {
		head := f.tokens[scope.first:min(end, scope.first+maxSpanTokens)]
		if named := slices.Index(head, scope.leaf); named >= 0 && scope.first+named >= int(start.first) {
			return 0, 0
		}
	}
	return from, end
}
