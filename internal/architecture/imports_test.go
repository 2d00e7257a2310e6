// Package architecture_test holds the module to its rules: imports point one
// way, and the core is pure.
package architecture_test

import (
	"errors"
	"go/build"
	"io/fs"
	"maps"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const (
	module = "github.com/samefind/samefind"
	root   = "../.."
)

var (
	pure = []string{
		"finding", "taxonomy", "diff", "symbol", "code", "fingerprint",
		"evolution", "baseline", "policy", "thread", "report",
	}
	// orchestration has effects only through the interfaces of provider.
	orchestration = []string{"provider", "review", "."}
	// outer are the directories of adapters and programs, in the order of imports.
	outer = []string{"provider/", "cmd/", "examples/", "tools/"}
)

// packages returns the module's packages by directory, without their tests.
func packages(t *testing.T) map[string]*build.Package {
	found := map[string]*build.Package{}
	context := build.Default
	context.UseAllFiles = true
	require.NoError(t, filepath.WalkDir(root, func(dir string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() {
			return err
		}
		if dir != root && (entry.Name() == "testdata" || entry.Name() == "integration" || strings.HasPrefix(entry.Name(), ".")) {
			return fs.SkipDir
		}
		pkg, err := context.ImportDir(dir, 0)
		if _, empty := errors.AsType[*build.NoGoError](err); empty {
			return nil
		}
		found[path.Clean("./"+strings.TrimPrefix(filepath.ToSlash(dir), root))] = pkg
		return err
	}))
	for _, dir := range slices.Concat(pure, orchestration) {
		require.Contains(t, slices.Collect(maps.Keys(found)), dir)
	}
	return found
}

// reach returns the packages of ours that dir imports, itself or through internal
// packages, which have no rank of their own.
func reach(all map[string]*build.Package, dir string) []string {
	var reached []string
	for _, imported := range all[dir].Imports {
		if rest, ours := strings.CutPrefix(imported+"/", module+"/"); ours {
			rest = path.Clean(rest)
			reached = append(reached, rest)
			if isInternal(rest) {
				reached = append(reached, reach(all, rest)...)
			}
		}
	}
	slices.Sort(reached)
	return slices.Compact(reached)
}

func isInternal(dir string) bool { return slices.Contains(strings.Split(dir, "/"), "internal") }

// rank is a package's place in the order of imports, or -1 if it has none.
func rank(dir string) int {
	return slices.IndexFunc(slices.Concat(pure, orchestration, outer), func(layer string) bool {
		return dir == layer || strings.HasSuffix(layer, "/") && strings.HasPrefix(dir, layer)
	})
}

func TestImportsPointOneWay(t *testing.T) {
	all := packages(t)
	for dir := range all {
		if isInternal(dir) {
			continue
		}
		require.NotEqual(t, -1, rank(dir), "give %s a place in the order of imports", dir)
		for _, imported := range reach(all, dir) {
			assert.True(t, isInternal(imported) || rank(imported) <= rank(dir), "%s must not import %s", dir, imported)
		}
	}
}

func TestWhatAProgramLinks(t *testing.T) {
	heavy := []string{"net/http", "os/exec", "database/sql"}
	for _, test := range []struct {
		reason          string
		imports, unseen []string
	}{
		{"pure packages reach nothing outside", pure, heavy},
		{"nor does the pipeline, without git or a forge", []string{".", "provider/source"}, heavy},
		{"the matcher is useful alone", []string{"fingerprint", "evolution"}, []string{"yaml", "schema"}},
		{"the caller brings the SQL driver", []string{"provider/sqlstore"}, []string{"sqlite", "pgx"}},
	} {
		args := []string{"list", "-deps"}
		for _, dir := range test.imports {
			args = append(args, path.Join(module, dir))
		}
		out, err := exec.Command("go", args...).Output()
		require.NoError(t, err, test.reason)
		require.Contains(t, string(out), module+"/finding\n")
		for linked := range strings.Lines(string(out)) {
			for _, name := range test.unseen {
				assert.NotContains(t, linked, name, test.reason)
			}
		}
	}
}
