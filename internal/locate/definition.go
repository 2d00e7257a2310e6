package locate

import (
	"slices"
	"strings"

	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/fnv"
	"github.com/samefind/samefind/internal/lex"
	"github.com/samefind/samefind/symbol"
)

// A Definition is a symbol of a tree, or the code of a file that is outside any. The zero
// value is none.
type Definition struct {
	tree  *Tree
	file  *file
	scope *scope
}

// Around returns the innermost definition around a location.
func (t *Tree) Around(at finding.Location) Definition {
	f := t.file(at.Path)
	if f == nil || f.partial() || at.Line == 0 {
		return Definition{}
	}
	return Definition{t, f, f.scopeAt(at.Line)}
}

// Standing returns the definition that a sketch was made in, if its file still has it. A block
// of data may go with its last setting, so there the nearest block around it will do.
func (t *Tree) Standing(path, symbol string, s Sketch) Definition {
	f := t.file(path)
	if f == nil || f.partial() || !s.HasCode() {
		return Definition{}
	}
	if s.symbol == 0 {
		return Definition{t, f, &f.scopes[0]}
	}
	own := f.named[s.symbol]
	for own == nil && NestsData(path) && strings.Contains(symbol, ".") {
		symbol = symbol[:strings.LastIndexByte(symbol, '.')]
		own = f.named[fnv.Sum(symbol)]
	}
	if own == nil {
		return Definition{}
	}
	return Definition{t, f, own}
}

// NestsData reports whether a file is Terraform, YAML or JSON.
func NestsData(path string) bool { return lex.Detect(path, nil).IsData() }

// Excludes reports whether code that was flagged in d cannot be what is now flagged in
// another definition, since d stands and nothing shows that the code moved. Code that moves
// is called from where it was, or takes its neighbours along.
func (d Definition) Excludes(old Sketch, other Definition, now Sketch) bool {
	switch {
	case d.scope == nil || other.scope == nil, d.file == other.file && d.scope.overlaps(other.scope):
		return false
	case NestsData(d.file.path):
		return true
	case d.file == other.file && d.scope.id == 0 && other.inAnonymousCode():
		return false
	}
	return !d.calls(other.scope) && !d.gaveUp(&old, other, &now)
}

// Overloaded reports whether another definition of its file has the same name.
func (d Definition) Overloaded() bool { return d.scope != nil && d.scope.overloaded }

// inAnonymousCode reports whether d is nested in a block that has no symbol, such as a callback.
func (d Definition) inAnonymousCode() bool {
	f := d.file
	first := f.lineFrom(d.scope.Start)
	return first < len(f.lines) && f.indentation(f.lines[first]) > 0 && f.scopeAt(d.scope.Start-1).id == 0
}

// overlaps reports whether two symbols of a file have one name, or one holds the other.
func (s *scope) overlaps(other *scope) bool {
	return s.id == other.id || s.id != 0 && other.id != 0 && s.Start <= other.End && other.Start <= s.End
}

// calls reports whether d names a symbol, or names one that does, and so on for a few steps.
func (d Definition) calls(callee *scope) bool {
	const maxCallers = 8
	index, chain := d.tree.index(), []*scope{callee}
	for i := 0; i < len(chain) && callee.id != 0 && callee.leaf != d.scope.leaf; i++ {
		name := chain[i].leaf
		if d.holds([]token{name}) {
			return true
		}
		index.has(name, d.file, 0, len(d.file.tokens), func(at int) bool {
			if caller := &d.file.scopes[d.file.lines[d.file.lineOf(at)].scope]; caller.id != 0 && !caller.overlaps(d.scope) && !slices.Contains(chain, caller) {
				chain = append(chain, caller)
			}
			return len(chain) > maxCallers
		})
		chain = chain[:min(len(chain), maxCallers)]
	}
	return false
}

// gaveUp reports whether the code on one side of a flagged line has left d for the other definition.
func (d Definition) gaveUp(old *Sketch, other Definition, now *Sketch) bool {
	above := commonRun(old.window, int(old.from)-1, now.window, int(now.from)-1, -1)
	below := commonRun(old.window, int(old.to), now.window, int(now.to), 1)
	moved := func(run []token) bool { return other.holds(run) && !d.holds(run) }
	return above >= firmContext && moved(old.window[old.from-firmContext:old.from]) ||
		below >= firmContext && moved(old.window[old.to:old.to+firmContext])
}

// holds reports whether a run of tokens stands in the definition.
func (d Definition) holds(run []token) bool {
	index, f, rarest := d.tree.index(), d.file, 0
	for i, t := range run {
		if len(index.all(t)) < len(index.all(run[rarest])) {
			rarest = i
		}
	}
	return index.has(run[rarest], f, d.scope.first+rarest, d.scope.end-len(run)+rarest+1, func(at int) bool {
		own := d.scope.id != 0 || f.lines[f.lineOf(at)].scope == 0
		return own && commonRun(run, 0, f.tokens, at-rarest, 1) == len(run)
	})
}

// Heading is the [Sketch.SymbolHash] of a location in Terraform, YAML or JSON as the first
// release stored it, which knew only their first column. It is 0 for other files.
func (t *Tree) Heading(at finding.Location) uint32 {
	f := t.file(at.Path)
	if f == nil || f.partial() || !NestsData(at.Path) {
		return 0
	}
	f.headingsOnce.Do(func() { f.headings = symbol.NewIndex(symbol.Find("", f.text)) })
	if name := f.headings.At(at.Line).Name; name != "" {
		return fnv.Sum(name)
	}
	return 0
}
