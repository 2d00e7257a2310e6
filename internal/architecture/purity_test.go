package architecture_test

import (
	"fmt"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var (
	// Paths differ between systems, so path/filepath is here too.
	impureImport = regexp.MustCompile(`^((os|log|database|math/rand|crypto/rand|net/http|net/rpc|net/smtp)(/.*)?` +
		`|net|syscall|plugin|flag|expvar|io/ioutil|path/filepath|go/build|golang\.org/x/(sys|term).*)$`)
	impureName = regexp.MustCompile(`^(time\.(Now|Since|Until|Sleep|After|AfterFunc|Tick|NewTicker|NewTimer|Local|LoadLocation)` +
		`|fmt\.(Print|Scan).*|parser\.ParseDir|doublestar\.(FilepathGlob|PathMatch.*)|runtime\.GOOS)$`)
	mutableType = regexp.MustCompile(`\b(sync\.(Map|Mutex|RWMutex|Pool)|sync/atomic\.|bytes\.Buffer|strings\.Builder|chan )`)
)

func TestPurePackagesArePure(t *testing.T) {
	all, check := packages(t), newChecker(t)
	for _, dir := range purePackages(t) {
		sources := map[string]any{}
		for _, name := range all[dir].GoFiles {
			sources[filepath.Join(all[dir].Dir, name)] = nil
		}
		assert.Empty(t, check(sources), dir)
	}
}

func TestImpurityIsNoticed(t *testing.T) {
	check := newChecker(t)
	for source, want := range map[string]string{
		`import _ "os"`: "imports os",
		`import clock "time"; var start = clock.Now`:               "uses time.Now",
		`import "fmt"; func f() { fmt.Println() }`:                 "uses fmt.Println",
		`func f() { println() }`:                                   "uses println",
		`var Limit = 1`:                                            "Limit can be changed by any importer",
		`import "sync"; var cache struct{ sync.Map }`:              "cache exists to be changed",
		`var n int; func f() { n++ }`:                              "changes n",
		`var m map[int][]int; func f() { m[1][2] = 3 }`:            "changes m",
		`var m map[int]int; func f() { delete(m, 1) }`:             "changes m",
		`var s struct{ n int }; var f = func() { s.n = 1 }`:        "changes s",
		`var n int; func init() { n = 1 }; func f(n int) { n++ } `: "",
		`import "errors"; var ErrBad = errors.New("bad")`:          "",
	} {
		found := check(map[string]any{"p.go": "package p; " + source})
		if want == "" {
			assert.Empty(t, found, source)
		} else {
			assert.Equal(t, []string{"p.go:1: " + want}, found, source)
		}
	}
}

// newChecker returns a function that lists the impurities of one package, given
// its files as go/parser takes them. It cannot see a global that is changed
// through an alias.
func newChecker(t *testing.T) func(sources map[string]any) []string {
	args := []string{"list", "-deps", "-export", "-f", "{{.ImportPath}} {{.Export}}"}
	for _, dir := range purePackages(t) {
		args = append(args, path.Join(module, dir))
	}
	out, err := exec.Command("go", args...).Output()
	require.NoError(t, err)
	compiled := map[string]string{}
	for line := range strings.Lines(string(out)) {
		name, file, _ := strings.Cut(strings.TrimSpace(line), " ")
		compiled[name] = file
	}
	fset := token.NewFileSet()
	config := types.Config{Importer: importer.ForCompiler(fset, "gc", func(name string) (io.ReadCloser, error) {
		return os.Open(compiled[name])
	})}

	return func(sources map[string]any) []string {
		var files []*ast.File
		for name, source := range sources {
			file, err := parser.ParseFile(fset, name, source, parser.SkipObjectResolution)
			require.NoError(t, err)
			files = append(files, file)
		}
		c := checker{fset: fset, info: &types.Info{Uses: map[*ast.Ident]types.Object{}}}
		pkg, err := config.Check("p", fset, files, c.info)
		require.NoError(t, err)
		c.globals(pkg.Scope())
		for _, file := range files {
			ast.Inspect(file, c.effects)
			ast.Inspect(file, c.writes)
		}
		return c.found
	}
}

type checker struct {
	fset  *token.FileSet
	info  *types.Info
	found []string
}

func (c *checker) report(at token.Pos, problem string) {
	position := c.fset.Position(at)
	c.found = append(c.found, fmt.Sprintf("%s:%d: %s", position.Filename, position.Line, problem))
}

func (c *checker) globals(scope *types.Scope) {
	for _, name := range scope.Names() {
		switch global, ok := scope.Lookup(name).(*types.Var); {
		case !ok:
		case global.Exported() && global.Type().String() != "error":
			c.report(global.Pos(), name+" can be changed by any importer")
		case mutableType.MatchString(global.Type().String()):
			c.report(global.Pos(), name+" exists to be changed")
		}
	}
}

func (c *checker) effects(node ast.Node) bool {
	switch node := node.(type) {
	case *ast.ImportSpec:
		if name, _ := strconv.Unquote(node.Path.Value); impureImport.MatchString(name) {
			c.report(node.Pos(), "imports "+name)
		}
	case *ast.Ident:
		used := c.info.Uses[node]
		if c.isBuiltin(node, "print", "println") {
			c.report(node.Pos(), "uses "+node.Name)
		} else if isGlobal(used) && impureName.MatchString(used.Pkg().Name()+"."+node.Name) {
			c.report(node.Pos(), "uses "+used.Pkg().Name()+"."+node.Name)
		}
	}
	return true
}

func (c *checker) writes(node ast.Node) bool {
	switch node := node.(type) {
	case *ast.FuncDecl:
		return node.Recv != nil || node.Name.Name != "init"
	case *ast.AssignStmt:
		for _, target := range node.Lhs {
			c.written(target)
		}
	case *ast.IncDecStmt:
		c.written(node.X)
	case *ast.CallExpr:
		if name, ok := node.Fun.(*ast.Ident); ok && c.isBuiltin(name, "clear", "copy", "delete") {
			c.written(node.Args[0])
		}
	}
	return true
}

func (c *checker) written(target ast.Expr) {
	switch target := ast.Unparen(target).(type) {
	case *ast.Ident:
		if isGlobal(c.info.Uses[target]) {
			c.report(target.Pos(), "changes "+target.Name)
		}
	case *ast.SelectorExpr:
		c.written(target.X)
		c.written(target.Sel)
	case *ast.IndexExpr:
		c.written(target.X)
	case *ast.SliceExpr:
		c.written(target.X)
	case *ast.StarExpr:
		c.written(target.X)
	}
}

func (c *checker) isBuiltin(name *ast.Ident, among ...string) bool {
	_, builtin := c.info.Uses[name].(*types.Builtin)
	return builtin && slices.Contains(among, name.Name)
}

func isGlobal(object types.Object) bool {
	return object != nil && object.Pkg() != nil && object.Parent() == object.Pkg().Scope()
}
