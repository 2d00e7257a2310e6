package diff_test

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/samefind/samefind/diff"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/testkit/gittest"
)

// formsOfOneChange are ways to have git print the last commit.
var formsOfOneChange = [][]string{
	{"diff", "HEAD~", "HEAD"},
	{"diff", "--no-prefix", "HEAD~", "HEAD"},
	{"diff", "--binary", "--full-index", "HEAD~", "HEAD"},
	{"diff", "--patch-with-stat", "HEAD~", "HEAD"},
	{"-c", "core.quotePath=false", "-c", "diff.mnemonicPrefix=true", "diff", "HEAD~"},
	{"show"},
	{"log", "-p", "-1"},
	{"format-patch", "--stdout", "-1"},
}

func TestGitNames(t *testing.T) {
	names := []string{"plain", "a/b/x", "b/a/x", "two words", "café", "日本 語", "x b/x", "dev/null", "this and that"}
	if runtime.GOOS != "windows" {
		names = append(names, "tab\there", `say "hi"`, `back\slash`, "new\nline", "`ticks`")
	}
	repo := gittest.New(t)
	before, after := map[string]string{}, map[string]string{}
	var want []string
	for _, name := range names {
		before[name+".edit"], after[name+".edit"] = "a\n", "b\n"
		before[name+".bin"], after[name+".bin"] = "\x00a", "\x00b"
		before[name+".from"], after[name+".to"] = "moves: "+name, "moves: "+name
		before[name+".gone"], after[name+".empty"] = "goes\n", ""
		want = append(want,
			name+".edit>"+name+".edit -+", name+".bin>"+name+".bin binary", name+".from>"+name+".to",
			name+".gone> -", ">"+name+".empty")
	}
	repo.Commit(before)
	repo.Git("rm", "-r", ".")
	repo.Commit(after)

	for _, args := range formsOfOneChange {
		assert.ElementsMatch(t, want, outline(parse(t, repo.Git(args...)).Files...), args)
	}
}

func TestGitKindsOfChange(t *testing.T) {
	long := "1\n2\n3\n4\n5\n6\n7\n8\n9\n"
	repo := gittest.New(t)
	repo.Git("config", "core.fileMode", "false")
	repo.Commit(map[string]string{"both.bin": "\x00a", "mode": "m\n", "old name": long, "q.sql": "-- x\nkeep\n-- x\n", "empty": ""})
	repo.Git("rm", "old name", "empty")
	repo.Git("update-index", "--chmod=+x", "both.bin", "mode")
	repo.Commit(map[string]string{"both.bin": "\x00b", "new name": long + "10", "q.sql": "++ y\nkeep\n++ y\n"})

	want := []string{"both.bin>both.bin binary", "empty>", "mode>mode", "old name>new name +", "q.sql>q.sql -+ -+"}
	for _, args := range formsOfOneChange {
		assert.Equal(t, want, outline(parse(t, repo.Git(append([]string{"-c", "diff.context=0"}, args...)...)).Files...), args)
	}

	repo.Git("rm", "mode")
	repo.Commit(map[string]string{"copy": long + "10"})
	assert.Equal(t, []string{"new name>copy copied", "mode> omitted"},
		outline(parse(t, repo.Git("show", "--find-copies-harder", "--irreversible-delete")).Files...))
}

func TestGitOutputThatIsRefused(t *testing.T) {
	repo := gittest.New(t)
	repo.Commit(map[string]string{"x": " a\n b\n c\n"})
	repo.Git("branch", "topic")
	repo.Commit(map[string]string{"x": " A\n b\n c\n"})
	repo.Git("switch", "topic")
	repo.Commit(map[string]string{"y": "y\n"})
	repo.Commit(map[string]string{"x": " a\n b\n C\n"})
	repo.Git("merge", "main")

	for args, want := range map[string]string{
		"log -p -2 HEAD~":                 "several commits",
		"log -p -2 --oneline HEAD~":       "several commits",
		"format-patch --stdout -2 HEAD~":  "several commits",
		"show -c":                         "combined diff",
		"show --cc":                       "combined diff",
		"diff --word-diff HEAD~ HEAD":     "--word-diff",
		"diff --stat HEAD~ HEAD":          "not a unified diff",
		"diff --line-prefix=| HEAD~ HEAD": "not a unified diff",
	} {
		_, err := diff.Parse([]byte(repo.Git(strings.Fields(args)...)))
		assert.ErrorContains(t, err, want, args)
	}
}

func TestColouredDiffReadsAsPlain(t *testing.T) {
	repo := gittest.New(t)
	repo.Commit(map[string]string{"x": "a\nb\r\nmoved to the end of the file\nc\n", "gone": "d\n"})
	repo.Commit(map[string]string{"x": "A \nB\r\nc\n\nmoved to the end of the file", "é y": "\te\n"})
	want, err := diff.Parse([]byte(repo.Git("diff", "HEAD~", "HEAD")))
	require.NoError(t, err)
	for _, args := range []string{"diff --color=always HEAD~ HEAD", "show --color=always --color-moved --ws-error-highlight=all"} {
		coloured := repo.Git(strings.Fields(args)...)
		require.Contains(t, coloured, "\x1b[")
		got, err := diff.Parse([]byte(coloured))
		require.NoError(t, err, args)
		assert.Equal(t, want, got, args)
	}

	plain, err := diff.Parse([]byte("--- a/x\n+++ b/x\n@@ -0,0 +1 @@\n+\x1b[31mred\n"))
	require.NoError(t, err)
	assert.Equal(t, "\x1b[31mred", plain.Files[0].Hunks[0].Lines[0].Text)
}

// Random files are made of lines that look like a diff's own. The parsed diff must
// rebuild each new file from the old one.
func TestGitRandomEdits(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	looks := []string{"", "-- a/x", "++ b/x", "- ", "@@ -1 +1 @@", "diff --git a/x b/x", `\ No newline`, "crlf\r", "one", "two", "three"}
	before, after := map[string]string{}, map[string]string{}
	for i := range 100 {
		old, edited := []string{"first"}, []string{"first"}
		for range random.IntN(60) {
			line, fate := looks[random.IntN(len(looks))], random.IntN(12)
			if fate != 0 {
				old = append(old, line)
			}
			if fate != 1 {
				edited = append(edited, line)
			}
		}
		before[fmt.Sprint(i)], after[fmt.Sprint(i)] = strings.Join(old, "\n"), strings.Join(edited, "\n")
	}
	repo := gittest.New(t)
	repo.Commit(before)
	repo.Commit(after)

	for _, context := range []string{"-U0", "-U1", "-U3"} {
		d := parse(t, repo.Git("show", context))
		for name := range before {
			f, want := d.File(name, finding.NewSide), lines(after[name])
			got := make([]string, len(want))
			for i, text := range lines(before[name]) {
				if n, kept := f.NewLine(i + 1); kept {
					got[n-1] += text + "\n"
				}
			}
			for i := range want {
				if line, _ := f.Line(i+1, finding.NewSide); line.Kind == diff.Added {
					got[i] += line.Text + "\n"
				}
				require.Equal(t, want[i]+"\n", got[i], "%s, file %s, line %d", context, name, i+1)
			}
		}
	}
}

func lines(text string) []string {
	return strings.Split(strings.TrimSuffix(strings.ReplaceAll(text, "\r", ""), "\n"), "\n")
}
