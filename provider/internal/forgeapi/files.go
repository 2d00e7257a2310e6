package forgeapi

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/samefind/samefind/code"
	"github.com/samefind/samefind/internal/filetree"
)

// An Object is a file, link, directory or submodule in a commit.
type Object struct {
	Commit string
	// Path is spelled as the repository spells it. It is empty for the root.
	Path string
	// ID is git's. For the root it is the commit's, which names its tree too.
	ID   string
	Mode string
	// Size is 0 where the forge does not tell.
	Size int64
}

func (o Object) kind() fs.FileMode {
	switch mode := strings.TrimPrefix(o.Mode, "0"); {
	case mode == "40000":
		return fs.ModeDir
	case mode == "120000":
		return fs.ModeSymlink
	case strings.HasPrefix(mode, "100"):
		return 0
	}
	return fs.ModeIrregular
}

// Files is a [provider.Source] over a forge's git objects. It walks the trees,
// because a 404 for a file may just as well mean a missing commit or permission.
// Objects are fetched once, however many commits share them.
type Files struct {
	// Commit returns the ID of the commit that a revision names, or "" if there
	// is none. The empty revision is the pull request's head.
	Commit func(ctx context.Context, rev string) (string, error)
	// Tree lists a whole directory. Each Path is a bare name, and Commit is unset.
	Tree func(ctx context.Context, dir Object) ([]Object, error)
	// Blob returns a file's bytes, or a link's target; see [ReadBlob].
	Blob func(ctx context.Context, file Object, limit int) ([]byte, error)

	commits Memo[string, string]
	trees   Memo[string, map[string]Object]
	blobs   Memo[blobKey, []byte]
}

type blobKey struct {
	id    string
	limit int
}

// ReadBlob reads and closes the body of a response. Like [code.Content], it
// returns nil for a file that is too large.
func ReadBlob(body io.ReadCloser, limit int) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(body, int64(limit)+1))
	if len(data) > limit {
		data = nil
	}
	return data, errors.Join(err, body.Close())
}

// Read is that of [provider.Source], with no data for a file past limit bytes.
func (f *Files) Read(ctx context.Context, rev, name string, limit int) (code.Content, error) {
	root, err := f.root(ctx, rev)
	if err != nil || root.ID == "" {
		return code.Content{}, err
	}
	return filetree.Read(walk{ctx, f, map[string]Object{".": root}}, name, limit)
}

// Changed implements [provider.Source]. It opens only the directories that
// differ, so a forge's limit on the size of a comparison does not apply.
func (f *Files) Changed(ctx context.Context, from, to string) ([]string, error) {
	after, err := f.root(ctx, to)
	if err != nil || after.ID == "" {
		return nil, err
	}
	var before Object
	if from != "" {
		if before, err = f.root(ctx, from); err != nil {
			return nil, err
		}
	}
	paths, err := f.compare(ctx, before, after)
	return filetree.Paths(paths), err
}

func (f *Files) compare(ctx context.Context, before, after Object) ([]string, error) {
	switch {
	case before.ID == after.ID:
		return nil, nil
	case after.kind().IsRegular():
		return []string{after.Path}, nil
	}
	olds, err := f.list(ctx, before)
	if err != nil {
		return nil, err
	}
	news, err := f.list(ctx, after)
	if err != nil {
		return nil, err
	}
	var paths []string
	for name, entry := range news {
		changed, err := f.compare(ctx, olds[name].in(before), entry.in(after))
		if err != nil {
			return nil, err
		}
		paths = append(paths, changed...)
	}
	return paths, nil
}

// root returns the top directory at a revision, which has no ID if there is none.
func (f *Files) root(ctx context.Context, rev string) (Object, error) {
	resolve := func() (string, error) { return f.Commit(ctx, rev) }
	var commit string
	var err error
	if len(rev) >= 40 && strings.Trim(rev, "0123456789abcdef") == "" {
		commit, err = f.commits.Get(rev, resolve)
	} else {
		commit, err = resolve() // a branch can move
	}
	if commit == "" {
		return Object{}, err
	}
	return rootOf(commit), ctx.Err()
}

func rootOf(commit string) Object { return Object{Commit: commit, ID: commit, Mode: "040000"} }

// list returns what a directory holds, by clean name. Anything else holds nothing.
func (f *Files) list(ctx context.Context, dir Object) (map[string]Object, error) {
	if !dir.kind().IsDir() {
		return nil, nil
	}
	return f.trees.Get(dir.ID, func() (map[string]Object, error) {
		entries, err := f.Tree(ctx, dir)
		byName := make(map[string]Object, len(entries))
		for _, entry := range entries {
			byName[norm.NFC.String(entry.Path)] = entry
		}
		return byName, err
	})
}

// in places an entry of a tree in one of the directories that have that tree.
func (o Object) in(dir Object) Object {
	o.Commit, o.Path = dir.Commit, path.Join(dir.Path, o.Path)
	return o
}

// A walk is the [filetree.Tree] of one lookup.
type walk struct {
	ctx   context.Context
	files *Files
	seen  map[string]Object // by path
}

func (w walk) Lookup(dir, name string) (string, fs.FileMode, error) {
	entries, err := w.files.list(w.ctx, w.seen[dir])
	if err != nil {
		return "", 0, err
	}
	entry, ok := entries[norm.NFC.String(name)]
	if !ok {
		return "", 0, fs.ErrNotExist
	}
	found := entry.in(w.seen[dir])
	w.seen[found.Path] = found
	return found.Path, found.kind(), nil
}

func (w walk) ReadLink(path string) (string, error) {
	target, err := w.ReadFile(path, code.MaxFileBytes)
	return string(target), err
}

func (w walk) ReadFile(path string, limit int) ([]byte, error) {
	file := w.seen[path]
	if file.Size > int64(limit) {
		return nil, nil
	}
	data, err := w.files.blobs.Get(blobKey{file.ID, limit}, func() ([]byte, error) { return w.files.Blob(w.ctx, file, limit) })
	return slices.Clone(data), err
}
