package place_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/intake"
	"github.com/samefind/samefind/internal/place"
)

// Package report tests the shapes of a place, and internal/scenario how paths are resolved.

func TestRebase(t *testing.T) {
	for _, test := range []struct{ written, from, to, want string }{
		{"file:///src/a.go", "/src/", "", "a.go"},
		{"/src/a.go", "/src", "api", "api/a.go"},
		{"/srcs/a.go", "/src", "api", "/srcs/a.go"},
		{"/a.go", "/", "", "a.go"},
		{`C:\build\a.go`, `c:\build`, ".", "a.go"},
		{"shop/a.go", "shop", "", "a.go"},
		{"../b/a.go", "", "./api", "b/a.go"},
		{"", "", "api", ""},
	} {
		at := finding.Location{Path: test.written}
		run := place.Rebase(finding.Run{Findings: []finding.Finding{{Location: at}}, Covered: []finding.Location{at}}, test.from, test.to)
		assert.Equal(t, []any{test.want, test.want, true}, []any{run.Findings[0].Path, run.Covered[0].Path, run.PathsExact}, test.written)
	}
}

func FuzzPath(f *testing.F) {
	f.Add("a.go:12-14,20")
	f.Add("/src/a/b.go (line 3)")
	f.Fuzz(func(t *testing.T, text string) {
		at := place.Path(text)
		require.Contains(t, text, at.Path)
		require.True(t, at.EndLine == 0 || at.EndLine > at.Line)

		name, files := intake.CleanPath(at.Path), []string{"a/b.go", "b.go", "c/a/b.go"}
		chosen, _ := place.Choose(map[string][]string{name: place.NewIndex(files).Candidates(name, "c")})
		for _, file := range chosen {
			require.Contains(t, files, file)
			require.True(t, strings.HasSuffix(name, "b.go"))
		}
	})
}
