package finding_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/samefind/samefind/finding"
)

func ExampleLocation_Clean() {
	for _, path := range []string{`src\a.go:12:3`, "file:///home/ci/shop/src/a.go"} {
		fmt.Println(finding.Location{Path: path}.Clean("/home/ci/shop"))
	}
	// Output:
	// src/a.go:12
	// src/a.go
}

func TestClean(t *testing.T) {
	for _, c := range []struct{ path, root, want, reason string }{
		{" ./src//a.go\r\n", "", "src/a.go", "space and dots"},
		{"src/a.go:12-14", "", "src/a.go:12-14", "a range"},
		{`c:\shop\src\a.go`, `C:\shop\`, "src/a.go", "a drive in either case"},
		{"file:///C:/shop/a%20b.go", `C:\shop`, "a b.go", "a Windows URI"},
		{"/shop-old/a.go", "/shop", "/shop-old/a.go", "a sibling of the root is outside it"},
		{"cafe\u0301.go", "", "café.go", "decomposed accents"},
		{"a%20b.go", "", "a%20b.go", "only a URI is unescaped"},
	} {
		clean := finding.Location{Path: c.path}.Clean(c.root)
		assert.Equal(t, c.want, clean.String(), c.reason)
		assert.Equal(t, clean, clean.Clean(c.root), c.reason)
	}
	assert.Equal(t, finding.Location{Path: "a.go", Line: 5, Column: 3}, finding.Location{Path: "a.go:12:3", Line: 5}.Clean(""))
}

func TestCleanLeavesItsInputAlone(t *testing.T) {
	run := finding.Run{Findings: []finding.Finding{{Location: finding.Location{Path: "./a.go"}}}, Covered: []finding.Location{}}
	clean := run.Clean("")
	assert.Equal(t, "a.go", clean.Findings[0].Path)
	assert.Equal(t, "./a.go", run.Findings[0].Path)
	assert.NotNil(t, clean.Covered, "nothing must not become everything")
}

func TestIsLocal(t *testing.T) {
	assert.True(t, finding.IsLocal("src/..a/.github/b.go"))
	for _, path := range []string{"", "../a", "a/../../b", "/etc/passwd", "C:/a", ".git/config", "a/.GIT/b", "a\x00", strings.Repeat("a/", 4096) + "a"} {
		assert.False(t, finding.IsLocal(path), path)
	}
}

func TestParseSeverity(t *testing.T) {
	for want, spellings := range map[finding.Severity]string{
		finding.Blocker: "Critical P0", finding.High: "ERROR major", finding.Medium: "warning p2",
		finding.Low: "note minor", finding.Info: "nit", finding.Unknown: "dire",
	} {
		for _, text := range append(strings.Fields(spellings), want.String()) {
			assert.Equal(t, want, finding.ParseSeverity(text), text)
		}
	}
}

func TestFindingPrintsItsFields(t *testing.T) {
	f := finding.Finding{Location: finding.Location{Path: "a.go", Line: 3}, Severity: finding.High, Title: "Leak"}
	assert.Regexp(t, `^\{Location:a.go:3 .*Severity:high Title:Leak `, fmt.Sprintf("%+v", f))
	assert.Regexp(t, `^\{a.go:3 .*high Leak `, fmt.Sprint(f))
	assert.Regexp(t, `^finding.Finding\{.*Title:"Leak"`, fmt.Sprintf("%#v", f))
}
