// Package source reads code without git: from file systems with [FS], or from a
// diff alone with [Diff]. Each is a provider.Source.
package source

import (
	"bytes"
	"context"
	"io/fs"
	"strings"

	"github.com/samefind/samefind/code"
	"github.com/samefind/samefind/internal/filetree"
)

// FS maps each revision to the file system that holds its files. The key "" is
// the default revision:
//
//	source.FS{"": os.DirFS(dir)}
//	source.FS{"v1": before, "v2": after}
//
// A link that leaves its file system is never read. If others can write to a
// directory while it is read, give the FS of an os.Root.
type FS map[string]fs.FS

// Read returns what is known about a path at a revision.
func (s FS) Read(ctx context.Context, rev, path string) (code.Content, error) {
	return s.ReadFile(ctx, rev, path, code.MaxFileBytes)
}

// ReadFile is Read with a size limit of the caller's own.
func (s FS) ReadFile(ctx context.Context, rev, path string, limit int) (code.Content, error) {
	if err := ctx.Err(); err != nil || s[rev] == nil {
		return code.Content{}, err
	}
	content, err := filetree.Read(filetree.FS{FS: s[rev]}, path, limit)
	if content.Presence == code.Absent {
		// A mistyped directory must not look like one whose files were all deleted.
		if _, err := fs.Stat(s[rev], "."); err != nil {
			return code.Content{}, err
		}
	}
	return content, err
}

// Changed lists the files of revision to that differ at from. With no from, it
// lists them all.
func (s FS) Changed(ctx context.Context, from, to string) ([]string, error) {
	if err := ctx.Err(); err != nil || s[to] == nil {
		return nil, err
	}
	var names []string
	err := fs.WalkDir(s[to], ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && strings.EqualFold(entry.Name(), ".git"):
			return fs.SkipDir
		case !entry.Type().IsRegular():
			return ctx.Err()
		}
		same, err := s.same(ctx, from, to, name)
		if !same {
			names = append(names, name)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return filetree.Paths(names), nil
}

func (s FS) same(ctx context.Context, from, to, name string) (bool, error) {
	if from == "" {
		return false, nil
	}
	before, err := s.Read(ctx, from, name)
	if err != nil || before.Data == nil {
		return false, err
	}
	after, err := s.Read(ctx, to, name)
	return after.Data != nil && bytes.Equal(before.Data, after.Data), err
}
