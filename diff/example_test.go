package diff_test

import (
	"fmt"
	"log"

	"github.com/samefind/samefind/diff"
	"github.com/samefind/samefind/finding"
)

func Example_followALine() {
	d, err := diff.Parse([]byte(`diff --git a/cart.py b/basket.py
rename from cart.py
rename to basket.py
--- a/cart.py
+++ b/basket.py
@@ -1,2 +1,3 @@
+import math
 def total(items):
-    return sum(items)
+    return math.fsum(items)
`))
	if err != nil {
		log.Fatal(err)
	}
	file := d.File("cart.py", finding.OldSide)
	for _, old := range []int{1, 2, 40} {
		line, kept := file.NewLine(old)
		fmt.Printf("cart.py:%d is at %s:%d, kept: %t\n", old, file.NewPath, line, kept)
	}
	// Output:
	// cart.py:1 is at basket.py:2, kept: true
	// cart.py:2 is at basket.py:3, kept: false
	// cart.py:40 is at basket.py:41, kept: true
}

func Example_fromAForgesFileList() {
	cart, err := diff.ParsePatch("cart.py", "cart.py", "@@ -7,1 +7,2 @@\n total = 0\n+count = 0")
	if err != nil {
		log.Fatal(err)
	}
	d, err := diff.New(cart, &diff.File{NewPath: "huge.sql", Omitted: true})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(d.Coverage())
	// Output: [cart.py:7-8]
}
