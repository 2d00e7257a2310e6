package git

import (
	"context"
	"slices"

	"github.com/samefind/samefind/internal/filetree"
)

// Ignored returns those of the paths that are files of the work tree which git ignores.
// A tracked file is never among them.
func (r *Repo) Ignored(ctx context.Context, paths []string) ([]string, error) {
	const batchSize = 64 // so that the command line stays short
	if r.work == nil {
		return nil, nil
	}
	var ignored []string
	for batch := range slices.Chunk(paths, batchSize) {
		args := []string{"ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--"}
		for _, path := range batch {
			args = append(args, ":(literal)"+path)
		}
		found, err := list(ctx, r.work.root.Name(), args...)
		if err != nil {
			return nil, err
		}
		ignored = append(ignored, found...)
	}
	return filetree.Paths(ignored), nil
}
