package main

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

type identified struct {
	ID, Path, Symbol, Fingerprint string
	RuleID                        string `json:"rule_id"`
}

func identify(t *testing.T, args ...string) []identified {
	t.Helper()
	var out struct{ Findings []identified }
	invoke(t, "", append([]string{"identify", "--format", "json"}, args...)...).decode(t, exitDone, &out)
	return out.Findings
}

func TestIdentifyReadsTheCodeFromAnywhere(t *testing.T) {
	repo := newRepo(t)
	repo.commit(nil)
	repo.commit(map[string]string{"api/basket.py": basketSource})
	run := findingsFile(t, `"head": "not a revision",`, basketDivision, basketInjection)

	want := identify(t, run, "--repo", repo.dir)
	require.Len(t, want, 2)
	assert.Equal(t, []string{"Basket.average", "general.other", "Basket.load", "sec.injection"}, []string{want[0].Symbol, want[0].RuleID, want[1].Symbol, want[1].RuleID})

	assert.Equal(t, want, identify(t, run, "--diff", tempFile(t, "pr.diff", repo.git("diff", "HEAD~1")+"\n")), "a diff")

	plain := t.TempDir()
	require.NoError(t, os.CopyFS(filepath.Join(plain, "api"), os.DirFS(filepath.Join(repo.dir, "api"))))
	assert.Equal(t, want, identify(t, run, "--repo", plain), "a directory without git")

	repo.write(map[string]string{"api/basket.py": strings.Replace(basketSource, "Basket", "Cart", 1)})
	t.Chdir(filepath.Join(repo.dir, "api"))
	assert.Equal(t, want, identify(t, run, "--rev", "HEAD"), "a revision, from a subdirectory")
	assert.Equal(t, "Cart.load", identify(t, run)[1].Symbol, "the work tree")
}

func TestIdentifyAndLinks(t *testing.T) {
	repo := newRepo(t)
	outside := tempFile(t, "outside.py", basketSource)
	linked := filepath.Join(t.TempDir(), "checkout")
	if err := os.Symlink(outside, filepath.Join(repo.dir, "link.py")); err != nil {
		t.Skipf("cannot make links: %v", err)
	}
	require.NoError(t, os.Symlink(repo.dir, linked))
	repo.commit(map[string]string{"api/basket.py": basketSource})
	escaping, err := filepath.Rel(repo.dir, outside)
	require.NoError(t, err)

	for path, want := range map[string]string{
		"link.py": "", outside: "", escaping: "",
		filepath.Join(linked, "api", "basket.py"): "Basket.load",
	} {
		run := findingsFile(t, "", `{"line": 3, "title": "Injection", "path": `+strconv.Quote(path)+`}`)
		assert.Equal(t, want, identify(t, run, "--repo", linked)[0].Symbol, path)
		assert.Equal(t, want, identify(t, run, "--repo", linked, "--rev", "HEAD")[0].Symbol, path)
	}
}
