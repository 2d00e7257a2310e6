package symbol_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/samefind/samefind/diff"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/symbol"
)

func ExampleAt() {
	src := []byte("class Cart:\n    def total(self):\n        return sum(self.prices)\n")
	fmt.Println(symbol.At("cart.py", src, 3).Name)
	// Output: Cart.total
}

func ExampleFind() {
	src := []byte(`class Cart:
    def total(self):
        return sum(self.prices)
`)
	index := symbol.NewIndex(symbol.Find("cart.py", src))
	fmt.Println(index.At(3))
	// Output: {Cart.total 2 3}
}

func ExampleFindInDiff() {
	file, err := diff.ParsePatch("cart.go", "cart.go", `@@ -12 +12 @@ func (c *Cart) Total() int {
-	return c.sum
+	return c.sum - c.discount
`)
	if err != nil {
		log.Fatal(err)
	}
	index := symbol.NewIndex(symbol.FindInDiff(file, finding.NewSide))
	fmt.Println(index.At(12).Name)
	// Output: Cart.Total
}

func ExampleFinder() {
	// Each section of a Markdown file is a symbol.
	var finder symbol.Finder = func(path string, src []byte) []symbol.Symbol {
		if !strings.HasSuffix(path, ".md") {
			return symbol.Find(path, src)
		}
		var sections []symbol.Symbol
		lines := strings.Split(string(src), "\n")
		for n, line := range lines {
			if title, ok := strings.CutPrefix(line, "## "); ok {
				sections = append(sections, symbol.Symbol{Name: title, Start: n + 1, End: len(lines)})
			}
		}
		return sections
	}
	index := symbol.NewIndex(finder("README.md", []byte("## Install\nRun it.\n## Use\nCall it.")))
	fmt.Println(index.At(4).Name)
	// Output: Use
}
