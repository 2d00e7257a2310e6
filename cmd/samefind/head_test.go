package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestCheckRefusesARunOfOtherCode(t *testing.T) {
	r := newRepo(t)
	check := func(head, keys string) int {
		got := invoke(t, fmt.Sprintf(`{"head": %q, %s "findings": []}`, head, keys), "check", "-", "--repo", r.dir)
		assert.Equal(t, got.status == exitError, strings.Contains(got.stderr, "the checkout is at"), got.stderr)
		return got.status
	}
	first := r.commit(map[string]string{"a.py": "x = 1\n", "web/b.py": "y = 1\n"})
	r.commit(map[string]string{".samefind/policy.yml": "version: 1\n"})
	assert.Equal(t, exitDone, check(first, ""), "only settings changed")

	second := r.commit(map[string]string{"a.py": pricingSource})
	assert.Equal(t, exitError, check(first, ""))
	assert.Equal(t, exitError, check(first[:10], ""))
	assert.Equal(t, exitError, check(strings.Repeat("c", len(first)), ""), "the clone lacks it")
	assert.Equal(t, exitError, check(first, `"covered": ["web"],`), "a later push changed a file that it never saw")
	for _, head := range []string{second, second[:10], "HEAD", "build-7", r.git("rev-parse", "HEAD^{tree}")} {
		assert.Equal(t, exitDone, check(head, ""), head)
	}

	r.git("switch", "--create", "topic", first)
	topic := r.commit(map[string]string{"web/b.py": "y = 2\n"})
	r.git("switch", "--detach", second)
	r.git("merge", "--no-edit", "topic")
	assert.Equal(t, exitDone, check(topic, ""), "CI checks out a merge")
	assert.Equal(t, exitError, check(second, ""), "a run of the target")

	merge := r.git("rev-parse", "HEAD")
	r.git("rm", "web/b.py")
	r.commit(nil)
	assert.Equal(t, exitError, check(merge, ""), "a file was deleted")
}

func TestAgainstFindsTheBasesCode(t *testing.T) {
	mendedAndMadeAgain := strings.Replace(pricingSource, "eval(", "float(", 1) + "def refund(request):\n    return eval(request.sum)\n"
	for name, change := range map[string]func(r testRepo, files map[string]string){
		"in the work tree": testRepo.write,
		"in one commit":    func(r testRepo, files map[string]string) { r.commit(files) },
		"on a branch": func(r testRepo, files map[string]string) {
			r.git("switch", "--create", "topic")
			r.commit(files)
			r.commit(map[string]string{"README.md": "# Shop\n"})
		},
	} {
		for source, test := range map[string]struct {
			place  string
			status int
		}{"\n\n\n" + pricingSource: {"a.py:6", exitDone}, mendedAndMadeAgain: {"a.py:6", exitGateClosed}} {
			t.Run(name, func(t *testing.T) {
				r := newRepo(t)
				r.commit(map[string]string{"a.py": "pass\n"})
				r.commit(map[string]string{"a.py": pricingSource})
				change(r, map[string]string{"a.py": source})
				checkIn(t, r.dir, test.status, evalRun(test.place), "--against", tempFile(t, "base.json", evalRun("a.py:3")))
			})
		}
	}

	r := newRepo(t)
	r.commit(map[string]string{"a.py": pricingSource})
	r.git("branch", "--move", "trunk")
	got := invoke(t, evalRun("a.py:3"), "check", "-", "--repo", r.dir, "--against", tempFile(t, "base.json", evalRun("a.py:3")))
	assert.Equal(t, exitError, got.status)
	assert.Contains(t, got.stderr, "--base")
}

func TestAgainstInAProjectWithNoCommits(t *testing.T) {
	for _, dir := range []string{t.TempDir(), newRepo(t).dir} {
		require.NoError(t, os.WriteFile(filepath.Join(dir, "a.py"), []byte("\n\n\n"+pricingSource), 0o600))
		base := tempFile(t, "base.json", evalRun("a.py:3"))
		checkIn(t, dir, exitDone, evalRun("a.py:6"), "--against", base)
		checkIn(t, dir, exitGateClosed, evalRun("a.py:6", "a.py:7"), "--against", base)
	}
}
