package git

import (
	"context"
	"encoding/hex"
	"fmt"
	"io/fs"
	"path"
	"strings"
	"sync"

	"golang.org/x/text/unicode/norm"
)

// maxCachedEntries bounds what a long-lived Repo remembers, to some 100 MB.
const maxCachedEntries = 1 << 19

// maxLinkBytes is the longest target that Linux lets a link have.
const maxLinkBytes = 4095

// A directory is a tree object's entries, by name and by composed name.
type directory map[string]entry

type entry struct {
	id   string // in binary, as the tree has it
	mode fs.FileMode
}

// directories remembers trees by object ID, under which they never change.
type directories struct {
	loading lock // so that readers of one directory's files do not each ask for it

	mu      sync.Mutex
	byID    map[string]directory
	entries int
}

func (d *directories) get(id string) directory {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.byID[id]
}

func (d *directories) put(id string, dir directory) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.byID == nil || d.entries > maxCachedEntries {
		d.byID, d.entries = map[string]directory{}, 0
	}
	d.byID[id] = dir
	d.entries += len(dir)
}

// directory returns the tree that the ID of a commit or tree leads to, or nil if
// the repository lacks it.
func (r *Repo) directory(ctx context.Context, id string) (directory, error) {
	if dir := r.directories.get(id); dir != nil {
		return dir, nil
	}
	if err := r.directories.loading.acquire(ctx); err != nil {
		return nil, err
	}
	defer r.directories.loading.release()
	if dir := r.directories.get(id); dir != nil {
		return dir, nil
	}
	tree, err := r.peel(ctx, id, "tree")
	if tree.id == "" {
		return nil, err
	}
	dir, err := parseTree(tree)
	if err == nil {
		r.directories.put(id, dir)
	}
	return dir, err
}

// parseTree reads entries of the form: mode, space, name, NUL, binary ID.
func parseTree(tree object) (directory, error) {
	const usualEntryBytes = 40
	dir, idSize := make(directory, len(tree.data)/usualEntryBytes), len(tree.id)/2
	for data := string(tree.data); data != ""; {
		head, rest, _ := strings.Cut(data, "\x00")
		mode, name, ok := strings.Cut(head, " ")
		if !ok || len(rest) < idSize {
			return nil, fmt.Errorf("tree %s is damaged: run git fsck", tree.id)
		}
		e := entry{id: rest[:idSize]}
		switch strings.TrimLeft(mode, "0") {
		case "40000":
			e.mode = fs.ModeDir
		case "120000":
			e.mode = fs.ModeSymlink
		case "160000": // a submodule
			e.mode = fs.ModeIrregular
		}
		dir[name] = e
		if composed := norm.NFC.String(name); composed != name && dir[composed].id == "" {
			dir[composed] = e
		}
		data = rest[idSize:]
	}
	return dir, nil
}

// A treeWalk is one revision as a filetree.Tree, for the length of one read.
type treeWalk struct {
	ctx  context.Context
	repo *Repo
	ids  map[string]string // by path, of what has been looked up
}

func (w treeWalk) Lookup(dir, name string) (string, fs.FileMode, error) {
	entries, err := w.repo.directory(w.ctx, w.ids[dir])
	if entries == nil {
		return "", fs.ModeIrregular, err // a partial clone may lack it: not known
	}
	e, ok := entries[name]
	if !ok {
		e, ok = entries[norm.NFC.String(name)]
	}
	if !ok {
		return "", 0, fs.ErrNotExist
	}
	found := path.Join(dir, name)
	w.ids[found] = hex.EncodeToString([]byte(e.id))
	return found, e.mode, nil
}

func (w treeWalk) ReadLink(name string) (string, error) {
	target, err := w.ReadFile(name, maxLinkBytes)
	return string(target), err
}

func (w treeWalk) ReadFile(name string, limit int) ([]byte, error) {
	blob, err := w.repo.objects.read(w.ctx, w.ids[name], limit)
	return blob.data, err
}
