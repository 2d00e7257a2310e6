// Package symbol names the definition that encloses a line of source.
//
// A name is qualified by the definitions around it, joined with dots in every
// language, and has no parameters: "Cart.total". [Find] reads a whole file and
// [FindInDiff] what a diff shows of one. An [Index] then answers for any line.
//
// Go is read by go/parser. C, C++, C#, Java, JavaScript, Kotlin, PHP, Python,
// Ruby, Rust, shell, Swift and TypeScript are read by one scanner, which also
// gives a best answer for source that does not compile. In Terraform, YAML
// and JSON a symbol is a path of blocks and keys, and holds no value. In any other
// file a symbol starts at each line that starts with a letter, "_" or "$".
package symbol

import (
	"bytes"
	"strings"

	"github.com/samefind/samefind/internal/lex"
	"github.com/samefind/samefind/internal/limit"
	"github.com/samefind/samefind/internal/text"
)

// maxName bounds a name, which would otherwise grow with each level of nesting.
const maxName = 200

// A Symbol is a named definition. The zero value means none.
type Symbol struct {
	// Name is valid UTF-8 of at most 200 bytes. A longer one loses its start.
	Name string
	// Start and End are its first and last line, counted from 1. They take in
	// decorators and annotations, but not the comments above it.
	Start, End int
}

// A Finder lists the definitions in a file. A host with a parser of its own
// writes one, and can hand the files that it does not know to [Find].
type Finder func(path string, src []byte) []Symbol

// Find is the default [Finder]. It returns symbols in order of Start, outer
// before inner. The language comes from path, or else from a "#!" line. A file
// that is binary or larger than 16 MiB has no symbols.
func Find(path string, src []byte) []Symbol {
	src = readable(src)
	language := lex.Detect(path, src)
	if language == lex.Go && len(src) <= maxParsedBytes {
		if symbols, ok := parseGo(src); ok {
			return symbols
		}
	}
	if language.IsData() {
		return outline(language, src)
	}
	if _, known := grammars[language]; !known {
		return firstColumn(src)
	}
	s := newScanner(language, src)
	s.block(0, len(s.tokens), scope{})
	return s.symbols
}

// readable returns src as UTF-8, or nil if it is too large or, by git's test, binary.
func readable(src []byte) []byte {
	if len(src) > limit.FileBytes {
		return nil
	}
	src, err := text.Decode(src)
	if err != nil || bytes.IndexByte(src[:min(len(src), 8000)], 0) >= 0 {
		return nil
	}
	return src
}

// qualify joins two parts of a name, either of which may be empty.
func qualify(outer, inner string) string {
	name := outer + inner
	if outer != "" && inner != "" {
		name = outer + "." + inner
	}
	return strings.ToValidUTF8(name[max(0, len(name)-maxName):], "?")
}
