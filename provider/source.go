package provider

import (
	"context"

	"github.com/samefind/samefind/code"
)

// A Source reads the files of a repository. It is safe for concurrent use.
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
