package excerpt

import (
	"cmp"
	"slices"
	"strings"

	"github.com/samefind/samefind/code"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/lazy"
	"github.com/samefind/samefind/internal/lex"
	"github.com/samefind/samefind/internal/linediff"
	"github.com/samefind/samefind/internal/text"
)

// How many lines of a change are shown: around each edit, around a finding, and in all
// for each finding.
const (
	editContext, findingContext = 2, 8
	maxChangeLines              = 100
)

// A Change is the part of a file's change that is nearest to its findings.
type Change struct {
	// Text has "-" before each line that was removed, and "+" before each that was added.
	Text string
	// code holds those lines, without comments and space.
	code []string
}

// A row is one line of a change.
type row struct {
	sign   rune
	number int // in the earlier file if it was removed, else in the later
	near   int // the line of the later file at which it stands
}

// Change returns how a file changed into another, near some places in that one. The two must
// differ; see [Cutter.Differ].
func (c *Cutter) Change(files code.Change, oldPath, newPath string, places []finding.Location) Change {
	old, now := c.file(files.Before, oldPath), c.file(files.After, newPath)
	rows := compare(old.lines, now.lines)
	oldCode, newCode := old.code(oldPath), now.code(newPath)

	var change Change
	var out strings.Builder
	var shown []int
	for _, at := range places {
		shown = append(shown, nearest(rows, at)...)
	}
	slices.Sort(shown)
	shown = slices.Compact(shown)
	for k, i := range shown {
		if k > 0 && shown[k-1] != i-1 {
			out.WriteString("…\n")
		}
		r, lines, bare := rows[i], now.lines, newCode
		if r.sign == '-' {
			lines, bare = old.lines, oldCode
		}
		if c.write(&out, r.sign, r.number, lines[r.number-1]); r.sign != ' ' {
			change.code = append(change.code, text.Squeeze(c.Mask(bare[r.number-1])))
		}
	}
	change.Text = out.String()
	return change
}

// Differ reports whether two files can be read, and differ by more than white space.
func (c *Cutter) Differ(files code.Change, oldPath, newPath string) bool {
	old, now := c.file(files.Before, oldPath), c.file(files.After, newPath)
	return old.lines != nil && now.lines != nil && old.sum != now.sum
}

// compare lays two files side by side. White space is no difference.
func compare(old, now []string) (rows []row) {
	origins := append(linediff.Origins(squeezeAll(old), squeezeAll(now)), len(old)+1)
	i, j := 1, 1 // the next line of each
	for kept, origin := range origins {
		if origin == 0 {
			continue
		}
		for ; i < origin; i++ {
			rows = append(rows, row{'-', i, j})
		}
		for ; j <= kept; j++ {
			rows = append(rows, row{'+', j, j})
		}
		rows, i, j = append(rows, row{' ', j, j}), i+1, j+1
	}
	return rows[:len(rows)-1] // the last stands for the end of both files
}

// nearest returns the positions of the rows to show for one place.
func nearest(rows []row, at finding.Location) (shown []int) {
	distance := func(i int) int { return max(0, at.Line-rows[i].near, rows[i].near-at.LastLine()) }
	for i := range rows {
		around := rows[max(0, i-editContext):min(len(rows), i+editContext+1)]
		if at.Line > 0 && distance(i) <= findingContext || slices.ContainsFunc(around, func(r row) bool { return r.sign != ' ' }) {
			shown = append(shown, i)
		}
	}
	slices.SortStableFunc(shown, func(a, b int) int { return cmp.Compare(distance(a), distance(b)) })
	return shown[:min(len(shown), maxChangeLines)]
}

// code returns the file's lines with their comments blanked.
func (f *file) code(path string) []string {
	source := []byte(f.text)
	for _, region := range lex.Regions(path, source) {
		for at := region.Start; region.Kind == lex.Comment && at < region.End; at++ {
			if source[at] != '\n' {
				source[at] = ' '
			}
		}
	}
	return strings.Split(string(source), "\n")
}

// gutter is what stands before a line in an excerpt, which a model may copy with it.
var gutter = lazy.Regexp(`^\s*[-+>]\d* ?`)

// Has reports whether a line of a quote is code that the change added or removed. A comment
// is no code, and a piece of a line must be long enough not to stand there by chance.
func (c Change) Has(quote string) bool {
	const minPiece, minLine = 10, 3
	for line := range strings.Lines(quote) {
		piece := text.Squeeze(strings.TrimSuffix(strings.TrimSpace(gutter().ReplaceAllString(line, "")), "…"))
		if slices.ContainsFunc(c.code, func(changed string) bool {
			return len(piece) >= minPiece && strings.Contains(changed, piece) || len(changed) >= minLine && strings.HasPrefix(piece, changed)
		}) {
			return true
		}
	}
	return false
}

func squeezeAll(lines []string) []string {
	squeezed := make([]string, len(lines))
	for i, line := range lines {
		squeezed[i] = text.Squeeze(line)
	}
	return squeezed
}
