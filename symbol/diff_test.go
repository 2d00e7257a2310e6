package symbol_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/samefind/samefind/diff"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/symbol"
)

// excerpt returns a diff of one hunk that adds src from line 1.
func excerpt(path, header, src string) *diff.File {
	hunk := diff.Hunk{NewStart: 1, Section: header}
	for line := range strings.SplitSeq(src, "\n") {
		hunk.Lines = append(hunk.Lines, diff.Line{Kind: diff.Added, Text: line})
	}
	return &diff.File{NewPath: path, Hunks: []diff.Hunk{hunk}}
}

func inDiff(f *diff.File, line int) symbol.Symbol {
	return symbol.NewIndex(symbol.FindInDiff(f, finding.NewSide)).At(line)
}

func TestFindInDiff(t *testing.T) {
	for _, c := range []struct{ reason, path, header, src, want string }{
		{"the header, without parameters", "a.go", "func (c *Cart) Total(a int) int {", "\ta()\n\tHERE", "Cart.Total"},
		{"a header that is cut short", "a.c", "static int total(int a, struct { in", "\tHERE", "total"},
		{"a header whose arrow is on a later line", "a.ts", "export const total = ({", "  a,\n}: Props) => {\n  HERE", "total"},
		{"the hunk's lines come before the header", "a.go", "func old() {", "}\n\nfunc fresh() {\n\tHERE", "fresh"},
		{"past the end of the header's function", "a.go", "func old() {", "\ta()\n}\n// HERE", ""},
		{"the header qualifies a method", "a.py", "class Cart(Base):", "        a()\n    def total(self):\n        HERE", "Cart.total"},
		{"a later method does not count", "a.py", "class Cart:", "        HERE\n    def total(self):", "Cart"},
		{"a constructor is a member", "A.java", "public class Cart {", "    }\n    Cart() {\n        HERE", "Cart.Cart"},
		{"a statement is no method", "a.js", "class Cart {", "    if (a) {\n      HERE", "Cart"},
		{"a loop macro is no function", "a.c", "int total(void)", "\teach(a) {\nout:\n\t\tHERE", "total"},
		{"an access label holds members", "a.h", "public:", "  int total() {\n    HERE", "total"},
		{"an object only qualifies", "a.js", "const api = {", "  get: () => {\n    HERE", "api.get"},
		{"a call is no definition", "a.js", "describe('a', () => {", "  HERE", ""},
		{"an import is no definition", "a.py", "import os", "    HERE", ""},
		{"unknown language, from the header", "a.xyz", "proc total(a, b)", "  HERE", "proc total()"},
		{"unknown language, from the hunk", "a.xyz", "proc old()", "  a\nproc total(a)\n  HERE", "proc total()"},
	} {
		above, _, _ := strings.Cut(c.src, "HERE")
		line := 1 + strings.Count(above, "\n")
		assert.Equal(t, c.want, inDiff(excerpt(c.path, c.header, c.src), line).Name, c.reason)
	}
}

func TestEachSideOfADiffHasItsOwnNames(t *testing.T) {
	f, err := diff.ParsePatch("a.py", "a.py", `@@ -4,2 +4,3 @@ import os
-def before():
+def after():
+    z()
     a()
@@ -20,1 +21,1 @@ def before():
-    b()
+    c()
`)
	require.NoError(t, err)
	assert.Equal(t, []symbol.Symbol{{"before", 4, 5}, {"before", 20, 20}}, symbol.FindInDiff(f, finding.OldSide))
	assert.Equal(t, []symbol.Symbol{{"after", 4, 6}, {"after", 21, 21}}, symbol.FindInDiff(f, finding.NewSide))
	assert.Zero(t, inDiff(f, 10), "a line that the diff does not show")
	assert.Zero(t, inDiff(nil, 1))
}
