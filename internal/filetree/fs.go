package filetree

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"path"
	"path/filepath"

	"golang.org/x/text/unicode/norm"
)

// FS is a [Tree] over a file system.
type FS struct{ fs.FS }

// Lookup implements [Tree].
func (t FS) Lookup(dir, name string) (string, fs.FileMode, error) {
	composed, decomposed := norm.NFC.String(name), norm.NFD.String(name)
	if links, ok := t.FS.(fs.ReadLinkFS); ok {
		for _, spelling := range []string{name, decomposed} {
			found := path.Join(dir, spelling)
			info, err := links.Lstat(found)
			if err == nil {
				return found, info.Mode(), nil
			}
			if errors.Is(err, fs.ErrNotExist) && composed == decomposed {
				return "", 0, err
			}
		}
	}

	// Only a listing finds a name in mixed forms, rules out one that the system
	// cannot hold, and shows a link in a file system that has no Lstat.
	entries, err := fs.ReadDir(t.FS, dir)
	if err != nil {
		return "", 0, err
	}
	for _, entry := range entries {
		if norm.NFC.String(entry.Name()) == composed {
			return path.Join(dir, entry.Name()), entry.Type(), nil
		}
	}
	return "", 0, fs.ErrNotExist
}

// ReadLink implements [Tree].
func (t FS) ReadLink(name string) (string, error) {
	target, err := fs.ReadLink(t.FS, name)
	if errors.Is(err, fs.ErrInvalid) {
		return "", nil
	}
	return filepath.ToSlash(target), err
}

// ReadFile implements [Tree].
func (t FS) ReadFile(name string, limit int) ([]byte, error) {
	file, err := t.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil || info.Size() > int64(limit) {
		return nil, err
	}
	data := bytes.NewBuffer(make([]byte, 0, max(info.Size(), 0)+bytes.MinRead))
	if _, err := data.ReadFrom(io.LimitReader(file, min(int64(limit), math.MaxInt64-1)+1)); err != nil {
		return nil, fmt.Errorf("read %s: %w", name, err)
	}
	if data.Len() > limit {
		return nil, nil
	}
	return data.Bytes(), nil
}
