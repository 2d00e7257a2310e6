// Package excerpt cuts out the code that a judge is shown: the lines at a finding, and
// the change to its file. Each line has its number, and no secret value.
package excerpt

import (
	"fmt"
	"strings"

	"github.com/cespare/xxhash/v2"

	"github.com/samefind/samefind/code"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/secret"
	"github.com/samefind/samefind/internal/text"
)

const (
	maxLineBytes = 160
	// How many lines are shown above and below the flagged ones, and in all.
	linesAbove, linesBelow, maxLines = 3, 4, 16
)

// A Cutter makes excerpts. It masks each file once, and is not safe for concurrent use.
type Cutter struct {
	// Mask masks the values that are secret only in this review.
	Mask  func(string) string
	files map[fileKey]*file
}

type fileKey struct {
	tree *code.Tree
	path string
}

type file struct {
	text  string   // masked
	lines []string // of that
	sum   uint64   // of its lines without white space
}

func (c *Cutter) file(tree *code.Tree, path string) *file {
	key := fileKey{tree, path}
	if c.files == nil {
		c.files = map[fileKey]*file{}
	}
	if c.files[key] == nil {
		f := &file{text: secret.Code(path, strings.ReplaceAll(string(tree.Content(path).Data), "\r\n", "\n"))}
		if f.text != "" && !strings.Contains(f.text, "\x00") {
			f.lines = strings.Split(strings.TrimSuffix(f.text, "\n"), "\n")
			f.sum = xxhash.Sum64String(strings.Join(squeezeAll(f.lines), "\n"))
		}
		c.files[key] = f
	}
	return c.files[key]
}

// At returns the lines around a location, with ">" before the flagged ones. It is empty
// if there are none to show.
func (c *Cutter) At(tree *code.Tree, at finding.Location) string {
	lines := c.file(tree, at.Path).lines
	if at.Line == 0 || at.Line > len(lines) {
		return ""
	}
	var text strings.Builder
	first := max(1, at.Line-linesAbove)
	for n := first; n <= min(len(lines), at.LastLine()+linesBelow, first+maxLines-1); n++ {
		sign := ' '
		if at.Line <= n && n <= at.LastLine() {
			sign = '>'
		}
		c.write(&text, sign, n, lines[n-1])
	}
	return text.String()
}

func (c *Cutter) write(out *strings.Builder, sign rune, number int, line string) {
	fmt.Fprintf(out, "%c%d %s\n", sign, number, text.Clip(c.Mask(line), maxLineBytes))
}
