package symbol

import (
	"go/ast"
	"go/parser"
	gotoken "go/token"
)

// maxParsedBytes leaves larger files to the scanner: on garbage, go/parser takes
// about 200 bytes of memory for each that it reads.
const maxParsedBytes = 2 << 20

// parseGo lists a Go file's functions, methods and types, and the variables that
// hold function literals. It fails on a syntax error, from which go/parser
// recovers less well than the scanner does.
func parseGo(src []byte) (symbols []Symbol, ok bool) {
	files := gotoken.NewFileSet()
	file, err := parser.ParseFile(files, "", src, parser.SkipObjectResolution)
	if err != nil {
		return nil, false
	}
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
				case *ast.ValueSpec:
					if first[*ast.FuncLit](spec) != nil {
						add("", spec.Names[0], spec)
					}
				}
			}
		}
	}
	return symbols, true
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
