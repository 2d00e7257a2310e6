package provider

import (
	"context"

	"github.com/samefind/samefind/code"
	"github.com/samefind/samefind/thread"
)

// A Source reads the files of a repository. It is safe for concurrent use. It may also
// be a [LargeSource], a [DiffSource], a [CommitSource] and an [IgnoringSource].
type Source interface {
	// Read returns what is known about a clean, relative path at a revision.
	// The empty revision is the source's own default, such as the work tree.
	//
	// It answers [code.Absent] only when it is sure. A revision that it does not
	// have, a path that is not local, and a link that leaves the repository are
	// [code.Unknown] and no error. An error means that the source itself failed.
	Read(ctx context.Context, rev, path string) (code.Content, error)

	// Changed lists the paths at revision to that code from revision from may
	// have moved into: those added or modified between them. If it does not have
	// from, or from is empty, it lists every path that may differ, up to all.
	Changed(ctx context.Context, from, to string) ([]string, error)
}

// A LargeSource is a [Source] that can read a file past [code.MaxFileBytes], as a
// baseline may be. A wrapper around one should pass the method on.
type LargeSource interface {
	// ReadFile is Read, with another limit on the file's size in bytes.
	ReadFile(ctx context.Context, rev, path string, limit int) (code.Content, error)
}

// A DiffSource is a [Source] that can compare two commits, as local git can. It stands
// in for a forge that withholds a diff. A wrapper around one should pass the method on.
type DiffSource interface {
	// Diff returns the change from the merge base of the two commits to head, as a
	// unified diff in git's format.
	Diff(ctx context.Context, base, head string) ([]byte, error)
}

// An IgnoringSource is a [Source] that can read files which version control ignores, as a
// work tree can. Their secrets are kept out of a baseline. A wrapper around one should
// pass the method on.
type IgnoringSource interface {
	// Ignored returns those of the clean, relative paths that are such files.
	Ignored(ctx context.Context, paths []string) ([]string, error)
}

// A CommitSource is a [Source] that knows a commit's parents, as local git does. It lets a
// review of a pull request's merge commit be published on its head. A wrapper around one
// should pass the method on.
type CommitSource interface {
	// Commit returns the commit that a revision names, with the parents that a shallow
	// clone hides. If it has none of that name, that is the zero value and no error.
	Commit(ctx context.Context, rev string) (thread.Commit, error)
}
