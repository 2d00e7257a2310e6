package forgeapi

import "github.com/samefind/samefind/finding"

// Place returns where a thread is, for a forge that names a range by its last line. The
// first is 0 for a thread on one line, and both are for a thread on a file.
func Place(path string, side finding.Side, first, last int) finding.Location {
	if first <= 0 || first >= last {
		return finding.Location{Path: path, Side: side, Line: last}
	}
	return finding.Location{Path: path, Side: side, Line: first, EndLine: last}
}
