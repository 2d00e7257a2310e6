package baseline_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/samefind/samefind/baseline"
)

// mergeFile merges two branches with git, and reports whether they conflict.
func mergeFile(t *testing.T, base, ours, theirs string, flags ...string) (merged string, conflict bool) {
	t.Helper()
	cmd := exec.Command("git", slices.Concat([]string{"merge-file", "-p"}, flags, []string{"ours", "base", "theirs"})...)
	cmd.Dir = t.TempDir()
	for name, file := range map[string]string{"base": base, "ours": ours, "theirs": theirs} {
		require.NoError(t, os.WriteFile(filepath.Join(cmd.Dir, name), []byte(file), 0o600))
	}
	out, err := cmd.Output()
	require.NotEmpty(t, out, err)
	return string(out), err != nil
}

// Each round merges two branches that change different files. There are so few
// files that neighbours, the first, the last, and emptied and new ones all meet,
// and each round starts from the file that git made in the one before.
func TestBranchesThatChangeDifferentFilesMerge(t *testing.T) {
	src := files{}
	for i := range 6 {
		src[fmt.Sprintf("%d.py", i)] = "eval(a)\neval(b)\neval(c)\n"
	}
	pool := create(src, lint(src)).Entries
	random := rand.New(rand.NewPCG(3, 4))

	var base string
	var conflicts int
	for round := range 180 {
		if round%6 == 0 {
			base = encode(t, baseline.Baseline{})
		}
		branches := [2]baseline.Baseline{parse(t, base), parse(t, base)}
		had := branches[0].Entries
		var want []baseline.Entry
		var addsFile [2]bool
		for file := range slices.Chunk(pool, 3) {
			inFile := func(e baseline.Entry) bool { return e.Record.Path == file[0].Record.Path }
			share, side := random.Float64(), random.IntN(2)
			chosen := slices.DeleteFunc(slices.Clone(file), func(baseline.Entry) bool { return random.Float64() > share })
			addsFile[side] = addsFile[side] || len(chosen) > 0 && !slices.ContainsFunc(had, inFile)
			branches[side].Entries = append(slices.DeleteFunc(slices.Clone(branches[side].Entries), inFile), chosen...)
			want = append(want, chosen...)
		}

		ours, theirs := encode(t, branches[0]), encode(t, branches[1])
		merged, conflict := mergeFile(t, base, ours, theirs)
		if conflict {
			conflicts++
			require.Equal(t, [2]bool{true, true}, addsFile, "only two new files can conflict:\n%s", merged)
			merged, _ = mergeFile(t, base, ours, theirs, "--union")
		}
		require.ElementsMatch(t, want, parse(t, merged).Entries, "round %d:\n%s", round, merged)
		require.Equal(t, len(want), strings.Count(merged, `"record"`), "round %d repeats an entry", round)
		base = merged
	}
	assert.Positive(t, conflicts, "no round needed the union")
}

func TestNewFilesMergeIfAnEntryLiesBetweenThem(t *testing.T) {
	file := func(paths ...string) string {
		src := files{}
		for _, path := range paths {
			src[path] = cart
		}
		return encode(t, create(src, lint(src)))
	}
	merged, conflict := mergeFile(t, file("m.py"), file("a.py", "m.py"), file("m.py", "z.py"))
	assert.False(t, conflict)
	assert.Equal(t, file("a.py", "m.py", "z.py"), merged)
}
