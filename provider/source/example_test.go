package source_test

import (
	"context"
	"fmt"
	"log"
	"testing/fstest"

	"github.com/samefind/samefind/code"
	"github.com/samefind/samefind/diff"
	"github.com/samefind/samefind/provider/source"
)

func ExampleFS() {
	src := source.FS{
		"v1": fstest.MapFS{"cart.py": {Data: []byte("total = 0")}, "tax.py": {}},
		"v2": fstest.MapFS{"cart.py": {Data: []byte("total = 1")}, "tax.py": {}},
	}
	changed, err := src.Changed(context.Background(), "v1", "v2")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(changed)
	// Output: [cart.py]
}

func ExampleDiff() {
	d, err := diff.Parse([]byte("--- a/tax.py\n+++ /dev/null\n@@ -1 +0,0 @@\n-rate = 0.2\n"))
	if err != nil {
		log.Fatal(err)
	}
	for _, path := range []string{"tax.py", "cart.py"} {
		content, err := source.Diff{Diff: d}.Read(context.Background(), "", path)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(path, "is surely gone:", content.Presence == code.Absent)
	}
	// Output:
	// tax.py is surely gone: true
	// cart.py is surely gone: false
}
