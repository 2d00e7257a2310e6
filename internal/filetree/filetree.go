// Package filetree holds the one rule by which a path is looked up, whether the
// files are on disk, in an [fs.FS] or in a git commit.
package filetree

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/samefind/samefind/code"
	"github.com/samefind/samefind/finding"
)

// maxLinks ends a loop of links. It is the limit that Linux has.
const maxLinks = 40

// A Tree is a directory of files. It is only ever asked about paths that it has
// spelled itself, and that pass through no link.
type Tree interface {
	// Lookup finds a name in dir, in any Unicode form, and returns its path and
	// type. The error wraps [fs.ErrNotExist] if it is surely not there.
	Lookup(dir, name string) (string, fs.FileMode, error)
	// ReadLink returns a link's target, or "" if it cannot be had.
	ReadLink(path string) (string, error)
	// ReadFile returns a regular file's content, or nil if it cannot be had or is
	// longer than limit.
	ReadFile(path string, limit int) ([]byte, error)
}

// Read returns what a tree holds at a path, with no data past limit bytes. It
// follows links itself, so that none leads out of the tree or into ".git".
func Read(tree Tree, name string, limit int) (code.Content, error) {
	if !finding.IsLocal(name) {
		return code.Content{}, nil
	}
	dir, rest, links := ".", name, 0
	for rest != "" {
		var segment string
		segment, rest, _ = strings.Cut(rest, "/")
		if segment == "" || segment == "." || segment == ".." && dir != "." {
			dir = path.Join(dir, segment)
			continue
		}
		if !finding.IsLocal(segment) {
			break
		}
		found, mode, err := tree.Lookup(dir, segment)
		switch {
		case errors.Is(err, fs.ErrNotExist), err == nil && mode.IsRegular() && rest != "":
			if links > 0 {
				return code.Content{}, nil // the link is there, whatever became of its target
			}
			return code.Content{Presence: code.Absent}, nil
		case err != nil:
			return code.Content{}, err
		case mode.IsRegular():
			data, err := tree.ReadFile(found, limit)
			if err != nil {
				return code.Content{}, err
			}
			return code.Content{Presence: code.Present, Data: data}, nil
		case mode.IsDir():
			dir = found
		case mode&fs.ModeSymlink != 0 && links < maxLinks:
			target, err := tree.ReadLink(found)
			if err != nil || target == "" || path.IsAbs(target) {
				return code.Content{}, err
			}
			rest, links = strings.TrimSuffix(target+"/"+rest, "/"), links+1
		default: // a submodule, a device or a pipe
			return code.Content{}, nil
		}
	}
	return code.Content{}, nil
}

// Paths returns names as a Source lists them: local, composed, sorted, and each
// once. It reuses the slice.
func Paths(names []string) []string {
	names = slices.DeleteFunc(names, func(name string) bool {
		return !finding.IsLocal(name) || strings.HasSuffix(name, "/")
	})
	for i, name := range names {
		names[i] = norm.NFC.String(name)
	}
	slices.Sort(names)
	return slices.Compact(names)
}
