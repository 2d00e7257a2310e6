// Package gitdiff writes diffs in git's format.
package gitdiff

import (
	"bytes"
	"cmp"
	"fmt"
	"strings"
)

// A Patch is one file of a diff.
type Patch struct {
	// OldPath is empty for an added file, and NewPath for a deleted one.
	OldPath, NewPath string
	// Copied is true if OldPath is still there, and Binary if the content is not shown.
	Copied, Binary bool
	// Hunks is the diff of the file, without its header.
	Hunks string
}

// AppendTo writes the patch with its header.
func (p Patch) AppendTo(diff *bytes.Buffer) {
	from, to := quote("a/"+cmp.Or(p.OldPath, p.NewPath)), quote("b/"+cmp.Or(p.NewPath, p.OldPath))
	fmt.Fprintf(diff, "diff --git %s %s\n", from, to)
	switch {
	case p.OldPath == "":
		from = "/dev/null"
		diff.WriteString("new file mode 100644\n")
	case p.NewPath == "":
		to = "/dev/null"
		diff.WriteString("deleted file mode 100644\n")
	case p.Copied:
		fmt.Fprintf(diff, "copy from %s\ncopy to %s\n", quote(p.OldPath), quote(p.NewPath))
	case p.OldPath != p.NewPath:
		fmt.Fprintf(diff, "rename from %s\nrename to %s\n", quote(p.OldPath), quote(p.NewPath))
	case p.Hunks == "" && !p.Binary:
		// Only the mode changed. Which way does not matter to a review.
		diff.WriteString("old mode 100644\nnew mode 100755\n")
	}
	switch {
	case p.Binary, strings.HasPrefix(p.Hunks, "Binary files "):
		fmt.Fprintf(diff, "Binary files %s and %s differ\n", from, to)
	case p.Hunks != "":
		fmt.Fprintf(diff, "--- %s\n+++ %s\n%s\n", from, to, strings.TrimSuffix(p.Hunks, "\n"))
	}
}

// quote writes a name as git does where it holds anything unusual.
func quote(name string) string {
	var escaped strings.Builder
	for _, b := range []byte(name) {
		if b < ' ' || b > '~' || b == '"' || b == '\\' {
			fmt.Fprintf(&escaped, `\%03o`, b)
		} else {
			escaped.WriteByte(b)
		}
	}
	if escaped.Len() == len(name) && !strings.Contains(name, " ") {
		return name
	}
	return `"` + escaped.String() + `"`
}
