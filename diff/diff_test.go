package diff_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/samefind/samefind/diff"
	"github.com/samefind/samefind/finding"
)

func TestFileByPath(t *testing.T) {
	moved := &diff.File{OldPath: "a", NewPath: "b"}
	copied := &diff.File{OldPath: "a", NewPath: "c", Copied: true}
	decomposed := &diff.File{NewPath: "cafe\u0301"}
	d, err := diff.New(moved, copied, decomposed)
	require.NoError(t, err)

	assert.Same(t, moved, d.File("a", finding.OldSide), "a copy leaves its original where it is")
	assert.Same(t, moved, d.File("b", finding.NewSide))
	assert.Same(t, copied, d.File("c", finding.NewSide))
	assert.Same(t, decomposed, d.File("caf\u00e9", finding.NewSide))
	assert.Nil(t, d.File("a", finding.NewSide))
	assert.Nil(t, d.File("", finding.OldSide))
	assert.Nil(t, (*diff.Diff)(nil).File("a", finding.OldSide))
}

func TestCoverage(t *testing.T) {
	d := parse(t, "--- a/x\n+++ b/y\n@@ -1,2 +1,3 @@\n a\n+b\n c\n@@ -7,2 +7,0 @@\n-d\n-e\nBinary files a/z and b/z differ\n")
	assert.Equal(t, []finding.Location{
		{Path: "y", Line: 1, EndLine: 3},
		{Path: "x", Line: 7, EndLine: 8, Side: finding.OldSide},
	}, d.Coverage())

	for _, empty := range []*diff.Diff{nil, parse(t, "")} {
		assert.Equal(t, []finding.Location{}, empty.Coverage(), "nil would mean that everything is covered")
	}
}

func TestNewLine(t *testing.T) {
	edited := parse(t, names+"@@ -2,0 +3,2 @@\n+a\n+b\n@@ -5,3 +7,2 @@\n-c\n+d\n e\n-f\n").Files[0]
	literal := &diff.File{OldPath: "x", NewPath: "x", Hunks: []diff.Hunk{{
		OldStart: 1, OldLines: 1, NewStart: 1, NewLines: 2,
		Lines: []diff.Line{{Kind: diff.Added, New: 1}, {Old: 1, New: 2}},
	}}}
	for _, test := range []struct {
		reason    string
		file      *diff.File
		old, want int
		kept      bool
	}{
		{"just above an insertion", edited, 2, 2, true},
		{"just below it", edited, 3, 5, true},
		{"rewritten", edited, 5, 7, false},
		{"context", edited, 6, 8, true},
		{"removed", edited, 7, 9, false},
		{"below every hunk", edited, 8, 9, true},
		{"a file that is not in the diff", nil, 4, 4, true},
		{"a hunk that was not parsed", literal, 1, 2, true},
		{"deleted", &diff.File{OldPath: "x"}, 1, 0, false},
		{"hunks withheld", &diff.File{OldPath: "x", NewPath: "x", Omitted: true}, 1, 0, false},
	} {
		line, kept := test.file.NewLine(test.old)
		assert.Equal(t, test.want, line, test.reason)
		assert.Equal(t, test.kept, kept, test.reason)
	}
}

func TestLineOutsideTheDiff(t *testing.T) {
	f := parse(t, names+"@@ -3,2 +3,1 @@\n a\n-b\n").Files[0]
	for _, n := range []int{-1, 0, 2, 4} {
		_, h := f.Line(n, finding.NewSide)
		assert.Nil(t, h, n)
	}
}
