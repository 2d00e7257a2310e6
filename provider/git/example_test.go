package git_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/samefind/samefind/provider/git"
)

func Example() {
	dir := newCheckout("cart.py", "total = 0")
	defer os.RemoveAll(dir)

	ctx := context.Background()
	repo, err := git.Open(ctx, dir)
	check(err)
	defer repo.Close()

	content, err := repo.Read(ctx, "", "cart.py") // the empty revision is the work tree
	check(err)
	fmt.Printf("%s\n", content.Data)
	// Output: total = 0
}

func newCheckout(name, text string) string {
	dir, err := os.MkdirTemp("", "shop")
	check(err)
	check(exec.Command("git", "--git-dir", filepath.Join(dir, ".git"), "--work-tree", dir, "init").Run())
	check(os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
	return dir
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
