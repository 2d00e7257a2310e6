package locate

import (
	"strings"

	"github.com/samefind/samefind/internal/fnv"
	"github.com/samefind/samefind/symbol"
)

// A scope is a symbol, or the part of a file that is in none.
type scope struct {
	symbol.Symbol
	id         uint32 // hash of the name; 0 for none
	leaf       token  // the last part of the name
	first, end int    // its tokens
	overloaded bool   // another symbol of the file has its name
	// body hashes the lines that are its own, and not an inner symbol's. It leaves
	// out the symbol's name, so that a renamed function is known by it.
	body fnv.Hash
}

// findScopes makes a scope of each symbol, and gives each line its own.
func (f *file) findScopes(symbols []symbol.Symbol) {
	f.symbols, f.scopes = symbol.NewIndex(symbols), make([]scope, 1+len(symbols))
	f.extents, f.named = make(map[Lines]int32, len(symbols)), make(map[uint32]*scope, len(symbols))
	f.scopes[0].end = len(f.tokens)
	for i, sym := range symbols {
		s := &f.scopes[1+i]
		*s = scope{
			Symbol: sym, id: fnv.Sum(sym.Name), body: fnv.Start,
			leaf:  newToken(name, sym.Name[strings.LastIndexByte(sym.Name, '.')+1:]),
			first: f.tokenAt(sym.Start), end: f.tokenAt(sym.End + 1),
		}
		f.extents[Lines{int32(sym.Start), int32(sym.End)}] = int32(1 + i)
		if first := f.named[s.id]; first != nil {
			first.overloaded, s.overloaded = true, true
		} else {
			f.named[s.id] = s
		}
	}
	var current symbol.Symbol
	var index int32
	for i := range f.lines {
		l := &f.lines[i]
		if sym := f.symbols.At(int(l.number)); sym != current {
			current, index = sym, f.indexOf(sym)
		}
		l.scope = index
		s := &f.scopes[index]
		for _, t := range f.tokens[l.first:l.end] {
			if t != s.leaf && t.kind() != remark {
				s.body = s.body.Mix(uint32(t))
			}
		}
	}
}

func (f *file) indexOf(sym symbol.Symbol) int32 {
	if sym.Name == "" {
		return 0
	}
	return f.extents[Lines{int32(sym.Start), int32(sym.End)}]
}

// scopeAt returns the innermost scope around a line number.
func (f *file) scopeAt(number int) *scope { return &f.scopes[f.indexOf(f.symbols.At(number))] }
