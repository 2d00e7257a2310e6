package git

import (
	"context"
	"encoding/hex"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// maxCachedEntries bounds what a long-lived Repo remembers, to some 100 MB.
const maxCachedEntries = 1 << 19

// maxLinkBytes is the longest target that Linux lets a link have.
const maxLinkBytes = 4095

// A directory is a tree object's entries, by name and by composed name.
type directory map[string]entry

type entry struct {
	id   string
	mode fs.FileMode
}

// directory returns a tree's entries, or nil if the repository lacks the tree.
func (o *objects) directory(ctx context.Context, id string) (directory, error) {
	if dir := o.cached(id); dir != nil {
		return dir, nil
	}
	tree, err := o.read(ctx, id, 0)
	if err != nil || tree.id == "" {
		return nil, err
	}
	return o.remember(tree)
}

func (o *objects) cached(id string) directory {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.directories[id]
}

func (o *objects) remember(tree object) (directory, error) {
	dir, err := parseTree(tree)
	if err != nil {
		return nil, err
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.entries > maxCachedEntries {
		clear(o.directories)
		o.entries = 0
	}
	o.directories[tree.id] = dir
	o.entries += len(dir)
	return dir, nil
}

// parseTree reads entries of the form: mode, space, name, NUL, binary ID.
func parseTree(tree object) (directory, error) {
	dir, idSize := directory{}, len(tree.id)/2
	for data := string(tree.data); data != ""; {
		head, rest, _ := strings.Cut(data, "\x00")
		mode, name, ok := strings.Cut(head, " ")
		if !ok || len(rest) < idSize {
			return nil, fmt.Errorf("tree %s is damaged: run git fsck", tree.id)
		}
		e := entry{id: hex.EncodeToString([]byte(rest[:idSize]))}
		switch strings.TrimLeft(mode, "0") {
		case "40000":
			e.mode = fs.ModeDir
		case "120000":
			e.mode = fs.ModeSymlink
		case "160000": // a submodule
			e.mode = fs.ModeIrregular
		}
		dir[name] = e
		if composed := norm.NFC.String(name); dir[composed].id == "" {
			dir[composed] = e
		}
		data = rest[idSize:]
	}
	return dir, nil
}

// A treeWalk is one revision as a filetree.Tree, for the length of one read.
type treeWalk struct {
	ctx     context.Context
	objects *objects
	ids     map[string]string // by path, of what has been looked up
}

func (w treeWalk) Lookup(dir, name string) (string, fs.FileMode, error) {
	entries, err := w.objects.directory(w.ctx, w.ids[dir])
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
	w.ids[found] = e.id
	return found, e.mode, nil
}

func (w treeWalk) ReadLink(name string) (string, error) {
	target, err := w.ReadFile(name, maxLinkBytes)
	return string(target), err
}

func (w treeWalk) ReadFile(name string, limit int) ([]byte, error) {
	blob, err := w.objects.read(w.ctx, w.ids[name], limit)
	return blob.data, err
}
