package forgeapi

import (
	"context"
	"errors"
	"io"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/samefind/samefind/code"
	"github.com/samefind/samefind/finding"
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

func (o Object) isDir() bool  { return strings.TrimPrefix(o.Mode, "0") == "40000" }
func (o Object) isLink() bool { return o.Mode == "120000" }
func (o Object) isFile() bool { return strings.HasPrefix(o.Mode, "100") }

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
	Blob func(ctx context.Context, file Object) ([]byte, error)

	commits Memo[string, string]
	trees   Memo[string, map[string]Object]
	blobs   Memo[string, []byte]
}

// ReadBlob reads and closes the body of a response. Like [code.Content], it
// returns nil for a file that is too large.
func ReadBlob(body io.ReadCloser) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(body, code.MaxFileBytes+1))
	if len(data) > code.MaxFileBytes {
		data = nil
	}
	return data, errors.Join(err, body.Close())
}

// Read implements [provider.Source].
func (f *Files) Read(ctx context.Context, rev, name string) (code.Content, error) {
	const maxLinks = 8
	if !finding.IsLocal(name) {
		return code.Content{}, nil
	}
	root, err := f.root(ctx, rev)
	if err != nil || root.ID == "" {
		return code.Content{}, err
	}
	for links := 0; links <= maxLinks && finding.IsLocal(name); links++ {
		found, rest, err := f.walk(ctx, root, name)
		switch {
		case err != nil:
			return code.Content{}, err
		case links == 0 && (found.ID == "" || found.isFile() && rest != ""):
			return code.Content{Presence: code.Absent}, nil
		case found.isFile() && rest == "":
			return f.content(ctx, found)
		case !found.isLink(): // a directory, a submodule, or a link to nothing
			return code.Content{}, nil
		}
		target, err := f.content(ctx, found)
		if err != nil || path.IsAbs(string(target.Data)) {
			return code.Content{}, err
		}
		name = path.Join(path.Dir(found.Path), string(target.Data), rest)
	}
	return code.Content{}, nil
}

// Changed implements [provider.Source]. It opens only the directories that
// differ, so a forge's limit on the size of a comparison does not apply.
func (f *Files) Changed(ctx context.Context, from, to string) ([]string, error) {
	after, err := f.root(ctx, to)
	if err != nil {
		return nil, err
	}
	if after.ID == "" {
		return nil, errors.New("the forge does not have the revision " + to + ": push it first")
	}
	var before Object
	if from != "" {
		if before, err = f.root(ctx, from); err != nil {
			return nil, err
		}
	}
	paths, err := f.compare(ctx, before, after)
	slices.Sort(paths)
	return paths, err
}

func (f *Files) compare(ctx context.Context, before, after Object) ([]string, error) {
	switch {
	case before.ID == after.ID:
		return nil, nil
	case after.isFile():
		return []string{norm.NFC.String(after.Path)}, nil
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
	return rootOf(commit), err
}

func rootOf(commit string) Object { return Object{Commit: commit, ID: commit, Mode: "040000"} }

// walk goes down a path while it meets directories. It returns the last object,
// which has no ID if it is missing, and what is left of the path.
func (f *Files) walk(ctx context.Context, at Object, rest string) (Object, string, error) {
	for rest != "" && at.isDir() {
		entries, err := f.list(ctx, at)
		if err != nil {
			return Object{}, "", err
		}
		var name string
		name, rest, _ = strings.Cut(rest, "/")
		at = entries[norm.NFC.String(name)].in(at)
	}
	return at, rest, nil
}

// list returns what a directory holds, by clean name. Anything else holds nothing.
func (f *Files) list(ctx context.Context, dir Object) (map[string]Object, error) {
	if !dir.isDir() {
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

func (f *Files) content(ctx context.Context, file Object) (code.Content, error) {
	if file.Size > code.MaxFileBytes {
		return code.Content{Presence: code.Present}, nil
	}
	data, err := f.blobs.Get(file.ID, func() ([]byte, error) { return f.Blob(ctx, file) })
	if err != nil {
		return code.Content{}, err
	}
	return code.Content{Presence: code.Present, Data: slices.Clone(data)}, nil
}
