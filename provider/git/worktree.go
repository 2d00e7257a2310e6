package git

import (
	"context"
	"os"
	"path"
	"strings"
	"sync"

	"golang.org/x/text/unicode/norm"

	"github.com/samefind/samefind/code"
	"github.com/samefind/samefind/internal/filetree"
)

// A workTree reads files from disk. Its root confines it even if a link appears
// in mid-read.
type workTree struct {
	root *os.Root

	mu      sync.Mutex
	offDisk map[string]bool // see leftOut
}

func (w *workTree) read(ctx context.Context, name string, limit int) (code.Content, error) {
	content, err := filetree.Read(filetree.FS{FS: w.root.FS()}, name, limit)
	if err != nil || content.Presence != code.Absent {
		return content, err
	}
	offDisk, err := w.leftOut(ctx)
	if err != nil {
		return code.Content{}, err
	}
	for ; name != "."; name = path.Dir(name) {
		if offDisk[name] {
			return code.Content{}, nil
		}
	}
	return content, nil
}

// changed lists the files that differ from those of a commit or tree, or else all.
func (w *workTree) changed(ctx context.Context, id string) ([]string, error) {
	untracked, err := list(ctx, w.root.Name(), "ls-files", "-z", "--others", "--exclude-standard")
	if err != nil {
		return nil, err
	}
	if id == "" {
		empty, err := run(ctx, w.root.Name(), "hash-object", "-t", "tree", "--stdin")
		if err != nil {
			return nil, err
		}
		id = strings.TrimSpace(string(empty))
	}
	tracked, err := list(ctx, w.root.Name(), changedArgs(id)...)
	if err != nil {
		return nil, err
	}
	return append(tracked, untracked...), nil
}

// leftOut returns the paths under which a file can be missing from disk without
// having been deleted: submodules, and what a sparse checkout skips. It reads the
// index once.
func (w *workTree) leftOut(ctx context.Context) (map[string]bool, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.offDisk != nil {
		return w.offDisk, nil
	}
	records, err := list(ctx, w.root.Name(), "ls-files", "-z", "-t", "--stage")
	if err != nil {
		return nil, err
	}
	w.offDisk = map[string]bool{}
	for _, record := range records {
		about, name, _ := strings.Cut(record, "\t") // status, mode, ID, stage
		if strings.HasPrefix(about, "S ") || strings.Contains(about, " 160000 ") {
			w.offDisk[norm.NFC.String(name)] = true
		}
	}
	return w.offDisk, nil
}
