package diff

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/samefind/samefind/internal/gitdiff"
)

// Bytes returns the diff in git's format, which [Parse] reads back. It is for review, and
// not for git to apply: modes, line endings and binary content are not kept.
func (d *Diff) Bytes() []byte {
	var out bytes.Buffer
	for _, f := range d.Files {
		var hunks strings.Builder
		for i := range f.Hunks {
			h := &f.Hunks[i]
			fmt.Fprintln(&hunks, strings.TrimSuffix(fmt.Sprintf("@@ -%d,%d +%d,%d @@ %s", h.OldStart, h.OldLines, h.NewStart, h.NewLines, h.Section), " "))
			for _, line := range h.Lines {
				fmt.Fprintf(&hunks, "%c%s\n", " +-"[line.Kind], line.Text)
			}
		}
		gitdiff.Patch{OldPath: f.OldPath, NewPath: f.NewPath, Copied: f.Copied, Binary: f.Binary || f.Omitted, Hunks: hunks.String()}.AppendTo(&out)
	}
	return out.Bytes()
}
