package locate

import "bytes"

// Bounds on what a tree analyses. A file past either gives no evidence.
const (
	maxLines      = 1 << 20   // of one file
	maxTreeWeight = 256 << 20 // of all
)

// lineWeight is the length of a usual line of source. A shorter one costs as much to analyse.
const lineWeight = 32

// Weight is the number of bytes of usual source that take as much memory to analyse as data.
func Weight(data []byte) int { return max(len(data), lineWeight*bytes.Count(data, []byte("\n"))) }

// admit counts a file's data towards the tree's bounds, unless it would pass them.
func (t *Tree) admit(data []byte) bool {
	weight := Weight(data)
	if weight > lineWeight*maxLines || t.weight+weight > maxTreeWeight {
		return false
	}
	t.weight += weight
	return true
}

// Skips reports whether the tree holds a file that is past the bounds on analysis.
func (t *Tree) Skips(path string) bool {
	return t != nil && t.files[path] != nil && t.files[path].skipped
}
