package diff_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/samefind/samefind/diff"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/limit"
)

const (
	gitLines = "diff --git a/x b/x\nindex 1111111..2222222 100644\n"
	names    = "--- a/x\n+++ b/x\n"
	hunk     = "@@ -1,2 +1,2 @@ func f()\n one\n-two\n+2\n"
	oneFile  = gitLines + names + hunk
	nextFile = "diff --git a/y b/y\n--- a/y\n+++ b/y\n@@ -1 +1 @@\n-a\n+b\n"
)

func parse(t testing.TB, text string) *diff.Diff {
	t.Helper()
	d, err := diff.Parse([]byte(text))
	require.NoError(t, err, text)
	return d
}

// outline gives each file as "old>new", its flags, and the sign of each line.
func outline(files ...*diff.File) []string {
	var lines []string
	for _, f := range files {
		line := []byte(f.OldPath + ">" + f.NewPath)
		for i, set := range []bool{f.Copied, f.Binary, f.Omitted} {
			if set {
				line = append(line, []string{" copied", " binary", " omitted"}[i]...)
			}
		}
		for _, h := range f.Hunks {
			line = append(line, ' ')
			for _, l := range h.Lines {
				line = append(line, "=+-"[l.Kind])
			}
		}
		lines = append(lines, string(line))
	}
	return lines
}

var readable = []struct {
	reason, text string
	want         []string
}{
	{"no change", "", nil},
	{"no change, and blank lines", "\r\n \n", nil},
	{"blank lines around files", "\n" + oneFile + "\n\n" + nextFile + "\n", []string{"x>x =-+", "y>y -+"}},
	{"no final newline", strings.TrimSpace(oneFile), []string{"x>x =-+"}},
	{
		"content that looks like a header",
		names + "@@ -1 +1 @@\n--- x\n+++ y\n@@ -5 +5 @@\n-a\n+b\n",
		[]string{"x>x -+ -+"},
	},
	{"a blank line of context lost its space", names + "@@ -1,2 +1,2 @@\n\n-a\n+b\n", []string{"x>x =-+"}},
	{"no newline, in German", names + "@@ -1 +1 @@\n-a\n\\ Kein Zeilenumbruch\n+a\n\\ Kein Zeilenumbruch\n", []string{"x>x -+"}},
	{"a signature that lost its space", oneFile + "--\n2.39.5\n", []string{"x>x =-+"}},
	{"diff -u of two files", "--- x.orig\t2024-05-01 10:00:00.000000000 +0200\n+++ x\t2024-05-01 10:00:01.000000000 +0200\n" + hunk, []string{"x.orig>x =-+"}},
	{
		"diff -ruN of two trees",
		"diff -ruN old/x new/x\n--- old/x\t1970-01-01 01:00:00.000000000 +0100\n+++ new/x\t2024-05-01 10:00:00.000000000 +0200\n@@ -0,0 +1 @@\n+a\n" +
			"Binary files old/logo.png and new/logo.png differ\n" +
			"diff -ruN old/y new/y\n--- old/y\t1970-01-01 00:00:00 +0000\n+++ new/y\t1970-01-01 00:00:00 +0000\n@@ -1 +0,0 @@\n-a\n",
		[]string{">x +", "logo.png>logo.png binary", "y> -"},
	},
	{"a file that really dates from the epoch", "--- a/x\t1970-01-01 00:00:00 +0000\n+++ b/x\t1970-01-01 00:00:00 +0000\n" + hunk, []string{"x>x =-+"}},
	{"no git line", "--- /dev/null\n+++ b/x\n@@ -0,0 +1 @@\n+a\n--- a/y\n+++ /dev/null\n@@ -1 +0,0 @@\n-a\n", []string{">x +", "y> -"}},
	{"hunks left out between files", gitLines + nextFile, []string{"x>x omitted", "y>y -+"}},
}

func TestParse(t *testing.T) {
	for _, test := range readable {
		assert.Equal(t, test.want, outline(parse(t, test.text).Files...), test.reason)
	}
}

var unreadable = []struct{ reason, text, want string }{
	{"not a diff", "fatal: bad revision\n", "line 1: not a unified diff"},
	{"a context diff", "*** x\n--- x\n***************\n", "line 1: not a unified diff"},
	{"a hunk is cut off", gitLines + names + "@@ -1,3 +1,3 @@\n one\n-two\n", "line 5: the hunk is cut off or damaged: at line 8 it still lacks 1 old and 2 new"},
	{"a hunk runs into the next file", names + "@@ -1,3 +1,3 @@\n-a\n+b\n" + nextFile, "line 3: the hunk is cut off"},
	{"a hunk claims billions of lines", names + "@@ -1,2000000000 +1,2000000000 @@\n-a\n", "line 3: the hunk is cut off"},
	{"a hunk is longer than it says", oneFile + "+3\n", "line 9: the hunk at line 5 has more lines"},
	{"cut off after the names", gitLines + names, `line 1: "x" has a header and no hunks`},
	{"cut off between the names", gitLines + "--- a/x\n", `line 1: "x" has a header and no hunks`},
	{"cut off inside the index line", gitLines[:30], `line 1: "x" has a header and no hunks`},
	{"cut off after the git line", oneFile + "diff --git a/y b/y\n", `line 9: "y" has a header and no hunks`},
	{"cut off inside a hunk's header", oneFile + "@@", "line 9: cannot read the hunk's header"},
	{"cut off before the second name", names + hunk + "--- a/y\n", "line 7: the hunk at line 3 has more lines"},
	{"no file", hunk, "line 1: a hunk with no file"},
	{"no numbers", names + "@@ ... @@\n-a\n", "line 3: cannot read the hunk's header"},
	{"a negative count", names + "@@ -1,-1 +1 @@\n+a\n", "line 3: cannot read the hunk's header"},
	{"line 0", names + "@@ -0,1 +1 @@\n-a\n+b\n", "line 3: cannot read the hunk's header"},
	{"hunks overlap", oneFile + hunk, "line 9: the hunk starts before the end"},
	{"an added file has old lines", "--- /dev/null\n+++ b/x\n" + hunk, "line 3: the hunk has lines on the old side"},
	{"an ambiguous name", "diff --git a/x y b/z w\nold mode 100644\nnew mode 100755\n", "line 1: cannot read the file's name"},
	{"broken quotes", "--- \"a/x\n+++ \"b/x\n" + hunk, "line 1: cannot read the file's name"},
	{"two names for one file", "diff --git a/y b/y\n" + names + hunk, `line 2: the "---" and "+++" lines name other files`},
	{"half a rename", "diff --git a/x b/y\nrename from x\n", "line 1: cannot read the file's name"},
	{"an unknown kind of date", "--- x\t(revision 1)\n+++ x\t(working copy)\n" + hunk, `line 1: cannot read the "---"`},
	{"diff -r leaves a file out", "Only in new: y\n" + oneFile, "line 1: an added or deleted file is left out"},
	{"two diffs of one file", oneFile + oneFile, `"x" is changed twice`},
	{"CR alone", strings.ReplaceAll(oneFile, "\n", "\r"), "line 1: lines end in CR alone"},
	{"UTF-16 with no mark", "d\x00i\x00f\x00f\x00\n\x00", "line 1: not a unified diff"},
}

func TestParseRefuses(t *testing.T) {
	for _, test := range unreadable {
		_, err := diff.Parse([]byte(test.text))
		assert.ErrorContains(t, err, test.want, test.reason)
	}
}

func TestParseAsSaved(t *testing.T) {
	text := oneFile + "diff --git a/é b/ü\nsimilarity index 100%\nrename from é\nrename to ü\n"
	crlf := strings.ReplaceAll(text, "\n", "\r\n")
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(crlf)
	require.NoError(t, err)
	for reason, saved := range map[string]string{"BOM": "\ufeff" + text, "CRLF": crlf, "UTF-16": utf16} {
		assert.Equal(t, parse(t, text), parse(t, saved), reason)
	}
}

func TestParseLimit(t *testing.T) {
	_, err := diff.Parse(make([]byte, limit.DiffBytes+1)) // never touched, so never resident
	require.ErrorIs(t, err, finding.ErrTooLarge)
	assert.ErrorContains(t, err, "1 GiB")

	_, err = diff.ParsePatch("a", "b", strings.Repeat("\n", limit.DiffLines+1))
	require.ErrorIs(t, err, finding.ErrTooLarge)
	assert.ErrorContains(t, err, "100,000,000 lines")
}

func TestAppendingToAHunkLeavesTheNextAlone(t *testing.T) {
	f, err := diff.ParsePatch("a", "a", "@@ -1 +0,0 @@\n-a\n@@ -3 +1,0 @@\n-b")
	require.NoError(t, err)
	f.Hunks[0].Lines = append(f.Hunks[0].Lines, diff.Line{Text: "x"})
	assert.Equal(t, "b", f.Hunks[1].Lines[0].Text)
}

func TestParsePatch(t *testing.T) {
	for _, test := range []struct{ reason, patch, want string }{
		{"GitHub ends with no newline", strings.TrimSpace(hunk), "a>b =-+"},
		{"a rename has no patch", "", "a>b"},
		{"GitLab may keep the names", names + hunk, "a>b =-+"},
		{"GitLab's binary file", "Binary files a/a and b/b differ\n", "a>b binary"},
	} {
		f, err := diff.ParsePatch("a", "b", test.patch)
		require.NoError(t, err, test.reason)
		assert.Equal(t, []string{test.want}, outline(f), test.reason)
	}
	for patch, want := range map[string]string{
		hunk[:len(hunk)-3]: `patch of "b": line 1: the hunk is cut off`,
		hunk + nextFile:    `patch of "b": line 5: expected a hunk`,
	} {
		_, err := diff.ParsePatch("a", "b", patch)
		assert.ErrorContains(t, err, want)
	}
}

func FuzzParse(f *testing.F) {
	for _, test := range readable {
		f.Add(test.text)
	}
	for _, test := range unreadable {
		f.Add(test.text)
	}
	f.Add("diff --git \"a/\\303\\251\" \"b/\\t\"\ncopy from \"\\303\\251\"\ncopy to \"\\t\"\nGIT binary patch\nliteral 1\nx\n\n")
	f.Fuzz(func(t *testing.T, text string) {
		if file, err := diff.ParsePatch("a", "b", text); err == nil {
			checkLookups(t, file)
		}
		d, err := diff.Parse([]byte(text))
		if err != nil {
			return
		}
		for _, file := range d.Files {
			require.NotEmpty(t, file.OldPath+file.NewPath)
			checkLookups(t, file)
		}
		for _, covered := range d.Coverage() {
			require.Positive(t, covered.Line)
			require.GreaterOrEqual(t, covered.EndLine, covered.Line)
		}
	})
}

// checkLookups checks that each line of a file is found again by its numbers.
func checkLookups(t require.TestingT, f *diff.File) {
	for i := range f.Hunks {
		for _, line := range f.Hunks[i].Lines {
			for side, n := range map[finding.Side]int{finding.OldSide: line.Old, finding.NewSide: line.New} {
				if n != 0 {
					found, h := f.Line(n, side)
					require.Equal(t, line, found)
					require.Same(t, &f.Hunks[i], h)
				}
			}
			if line.Old != 0 {
				went, kept := f.NewLine(line.Old)
				require.Equal(t, line.Kind == diff.Context, kept)
				require.True(t, !kept || went == line.New)
			}
		}
	}
}

func BenchmarkParse(b *testing.B) {
	const line = "\tif err := cart.Add(item); err != nil {\n"
	body := strings.Repeat(" "+line, 3) + strings.Repeat("-"+line, 4) + strings.Repeat("+"+line, 4) + strings.Repeat(" "+line, 3)
	for _, files := range []int{20, 20_000} {
		var data []byte
		for i := range files {
			data = fmt.Appendf(data, "diff --git a/f%[1]d.go b/f%[1]d.go\nindex 1111111..2222222 100644\n--- a/f%[1]d.go\n+++ b/f%[1]d.go\n", i)
			for start := 10; start < 100; start += 30 {
				data = fmt.Appendf(data, "@@ -%[1]d,10 +%[1]d,10 @@ func f()\n%s", start, body)
			}
		}
		b.Run(fmt.Sprint(files, "files"), func(b *testing.B) {
			b.SetBytes(int64(len(data)))
			for b.Loop() {
				_, err := diff.Parse(data)
				require.NoError(b, err)
			}
		})
	}
}
