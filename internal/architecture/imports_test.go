// Package architecture_test holds the module to its rules: imports point one
// way, and the core is pure.
package architecture_test

import (
	"cmp"
	"errors"
	"go/build"
	"io/fs"
	"maps"
	"os"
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

// A row is a line of the table in docs/architecture.md.
type row struct {
	layer string
	// dirs are its packages. One that ends in "/…" stands for all below it.
	dirs []string
}

func table(t *testing.T) (rows []row) {
	page, err := os.ReadFile(filepath.Join(root, "docs/architecture.md"))
	require.NoError(t, err)
	_, text, _ := strings.Cut(string(page), "| Layer | Package | Job |\n|---|---|---|\n")
	text, _, _ = strings.Cut(text, "\n\n")
	layer := ""
	for line := range strings.Lines(text) {
		cells := strings.Split(strings.ReplaceAll(line, "`samefind`", "."), "|")
		layer = cmp.Or(strings.TrimSpace(cells[1]), layer)
		rows = append(rows, row{layer, strings.Fields(strings.NewReplacer("`", "", ",", "").Replace(cells[2]))})
	}
	return rows
}

// purePackages returns the directories of the pure layer.
func purePackages(t *testing.T) (dirs []string) {
	for _, r := range table(t) {
		if r.layer == "Pure" {
			dirs = append(dirs, r.dirs...)
		}
	}
	require.Contains(t, dirs, "evolution")
	return dirs
}

func names(pattern, dir string) bool {
	parent, below := strings.CutSuffix(pattern, "…")
	return pattern == dir || below && strings.HasPrefix(dir, parent)
}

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
	return found
}

func TestTableMatchesTheTree(t *testing.T) {
	all, rows := packages(t), table(t)
	rank := func(dir string) int {
		return slices.IndexFunc(rows, func(r row) bool {
			return slices.ContainsFunc(r.dirs, func(pattern string) bool { return names(pattern, dir) })
		})
	}
	for dir, pkg := range all {
		require.NotEqual(t, -1, rank(dir), "give %s a row in docs/architecture.md", dir)
		for _, imported := range pkg.Imports {
			if rest, ours := strings.CutPrefix(imported+"/", module+"/"); ours {
				assert.LessOrEqual(t, rank(path.Clean(rest)), rank(dir), "%s must not import %s", dir, imported)
			}
		}
	}
	for _, r := range rows {
		for _, pattern := range r.dirs {
			exists := slices.ContainsFunc(slices.Collect(maps.Keys(all)), func(dir string) bool { return names(pattern, dir) })
			assert.True(t, exists, "docs/architecture.md names %s, which is not there", pattern)
		}
	}
}

func TestWhatAProgramLinks(t *testing.T) {
	heavy := []string{"net/http", "os/exec", "database/sql"}
	for _, test := range []struct {
		reason          string
		imports, unseen []string
	}{
		{"pure packages reach nothing outside", purePackages(t), heavy},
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
