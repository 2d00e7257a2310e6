package labelled

import (
	"bytes"
	"context"
	"fmt"
	"os/exec"
	"slices"
	"strings"
)

// readBlobs returns the text of git blobs, by ID, from whichever clone has each.
func readBlobs(ctx context.Context, ids, clones []string) (map[string]string, error) {
	texts, missing := map[string]string{}, slices.Compact(slices.Sorted(slices.Values(ids)))
	for _, clone := range clones {
		git := exec.CommandContext(ctx, "git", "-C", clone, "cat-file", "--batch")
		git.Stdin = strings.NewReader(strings.Join(missing, "\n"))
		out, err := git.Output()
		if err != nil {
			return nil, fmt.Errorf("reading blobs from %s: %w", clone, err)
		}
		for len(out) > 0 {
			var id string
			var size int
			header, rest, _ := bytes.Cut(out, []byte("\n"))
			if _, err := fmt.Sscanf(string(header), "%s blob %d", &id, &size); err == nil {
				texts[id], rest = string(rest[:size]), rest[size+1:]
			}
			out = rest
		}
		missing = slices.DeleteFunc(missing, func(id string) bool { _, found := texts[id]; return found })
	}
	if len(missing) > 0 {
		return nil, fmt.Errorf("blob %s is missing: name the repository that has it with --clone", missing[0])
	}
	return texts, nil
}
