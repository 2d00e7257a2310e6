package symbol

import (
	"bytes"
	"go/ast"
	"go/parser"
	gotoken "go/token"

	"github.com/samefind/samefind/internal/lex"
)

// maxParsedBytes leaves larger files to the scanner: on garbage, go/parser takes
// about 200 bytes of memory for each that it reads.
const maxParsedBytes = 2 << 20

// parseGo lists a Go file's functions, methods and types, and the variables that
// hold function literals. It fails on a syntax error, from which go/parser
// recovers less well than the scanner does.
func parseGo(src []byte) (symbols []Symbol, ok bool) {
	// Bodies and tables take most of the time, and hold no symbol. An error in one could
	// matter only to the symbols that the scanner would miss.
	symbols, plain, ok := parseDeclarations(withoutBodies(src))
	if ok && !plain {
		symbols, _, ok = parseDeclarations(src)
	}
	return symbols, ok
}

// withoutBodies returns Go source in which outermost braces hold only their line breaks. It spares
// those of a variable that may hold a function literal.
func withoutBodies(src []byte) []byte {
	kept, done := make([]byte, 0, len(src)/4), 0
	at, depth, inValue := 0, 0, false
	for _, next := range append(lex.Go.Regions(src), lex.Region{Start: len(src)}) {
		for ; at < next.Start; at++ {
			switch c := src[at]; {
			case c == '{':
				if depth++; depth == 1 {
					kept, done = append(kept, src[done:at+1]...), at+1
				}
			case c == '}':
				if depth--; depth == 0 && (!inValue || !bytes.Contains(src[done:at], []byte("func"))) {
					kept = append(kept, bytes.Repeat(newline, bytes.Count(src[done:at], newline))...)
					done = at
				}
			case depth == 0 && c == '=':
				inValue = true
			case depth == 0 && c == '\n' && bytes.HasPrefix(src[at+1:], []byte("func ")):
				inValue = false
			}
		}
		at = next.End
	}
	return append(kept, src[done:]...)
}

// parseDeclarations also reports whether each symbol is a function or a type of its own
// declaration, as all are that the scanner finds.
func parseDeclarations(src []byte) (symbols []Symbol, plain, ok bool) {
	files := gotoken.NewFileSet()
	file, err := parser.ParseFile(files, "", src, parser.SkipObjectResolution)
	if err != nil {
		return nil, false, false
	}
	plain = true
	line := func(pos gotoken.Pos) int { return files.PositionFor(pos, false).Line } // not as //line would have it
	add := func(owner string, name *ast.Ident, node ast.Node) {
		symbols = append(symbols, Symbol{qualify(owner, name.Name), line(node.Pos()), line(node.End() - 1)})
	}
	for _, decl := range file.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			add(receiver(decl), decl.Name, decl)
		case *ast.GenDecl:
			for _, spec := range decl.Specs {
				switch spec := spec.(type) {
				case *ast.TypeSpec:
					add("", spec.Name, spec)
					plain = plain && !decl.Lparen.IsValid()
				case *ast.ValueSpec:
					if first[*ast.FuncLit](spec) != nil {
						add("", spec.Names[0], spec)
						plain = false
					}
				}
			}
		}
	}
	return symbols, plain, true
}

// receiver returns the name of a method's type, or "" for a function.
func receiver(decl *ast.FuncDecl) string {
	if decl.Recv.NumFields() > 0 {
		if name := first[*ast.Ident](decl.Recv.List[0].Type); name != nil {
			return name.Name
		}
	}
	return ""
}

// first returns the first node of type N under root, or nil.
func first[N ast.Node](root ast.Node) (none N) {
	for node := range ast.Preorder(root) {
		if found, ok := node.(N); ok {
			return found
		}
	}
	return none
}
