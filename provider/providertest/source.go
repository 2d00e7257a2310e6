package providertest

import (
	"context"

	"github.com/samefind/samefind/code"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/filetree"
)

// Files maps each clean path to its text.
type Files = map[string]string

// Source is a provider.Source in memory. It maps each revision to all its files;
// the key "" is the default revision.
type Source map[string]Files

// Read returns what is known about a path at a revision.
func (s Source) Read(ctx context.Context, rev, path string) (code.Content, error) {
	files, known := s[rev]
	if err := ctx.Err(); err != nil || !known || !finding.IsLocal(path) {
		return code.Content{}, err
	}
	text, present := files[path]
	switch {
	case !present:
		return code.Content{Presence: code.Absent}, nil
	case len(text) > code.MaxFileBytes:
		return code.Content{Presence: code.Present}, nil
	}
	return code.Content{Presence: code.Present, Data: []byte(text)}, nil
}

// Changed lists the files of revision to that differ at from. With no from, it
// lists them all.
func (s Source) Changed(ctx context.Context, from, to string) ([]string, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	var paths []string
	for path, text := range s[to] {
		if old, present := s[from][path]; from == "" || !present || old != text {
			paths = append(paths, path)
		}
	}
	return filetree.Paths(paths), nil
}
