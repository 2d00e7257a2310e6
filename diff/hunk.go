package diff

import (
	"slices"
	"strings"

	godiff "github.com/sourcegraph/go-diff/diff"

	"github.com/samefind/samefind/finding"
)

const (
	binaryPrefix = "Binary files "
	binarySuffix = " differ"
	// signature ends what git format-patch writes. Editors trim its space.
	signature = "--"
)

func (p *parser) atBinary() bool {
	return p.at(binaryPrefix) && strings.HasSuffix(p.line, binarySuffix)
}

// content reads what follows a file's header.
func (p *parser) content(f *File) error {
	switch {
	case p.atBinary():
		f.Binary = true
		p.next()
	case p.line == "GIT binary patch":
		f.Binary = true
		for p.next(); p.at("literal ") || p.at("delta "); {
			for p.next() != "" { // a blank line ends each block
				continue
			}
		}
	default:
		return p.hunks(f)
	}
	return nil
}

func (p *parser) hunks(f *File) error {
	for p.at("@@") && !p.at("@@@") {
		start := p.number
		h, err := p.hunk()
		if err != nil {
			return err
		}
		for _, side := range []finding.Side{finding.NewSide, finding.OldSide} {
			first, end := h.span(side)
			if f.Path(side) == "" && first < end {
				return errorAt(start, "the hunk has lines on the %s side, where the file does not exist: %s", side, mendRemake)
			}
			if len(f.Hunks) > 0 {
				if _, previousEnd := f.Hunks[len(f.Hunks)-1].span(side); first < previousEnd {
					return errorAt(start, "the hunk starts before the end of the one above it: %s", mendRemake)
				}
			}
			h.index[side] = h.positions(side)
		}
		f.Hunks = append(f.Hunks, h)

		for !p.done && strings.TrimSpace(p.line) == "" {
			p.next()
		}
		if (p.at("+") || p.at("-") || p.at(" ")) && !p.atNames() && strings.TrimSpace(p.line) != signature {
			return p.errorf(`the hunk at line %d has more lines than its "@@" line counts: %s`, start, mendRemake)
		}
	}
	return nil
}

func (p *parser) hunk() (Hunk, error) {
	start := p.number
	h, ok := p.hunkHeader(p.next())
	if !ok {
		return h, errorAt(start, `cannot read the hunk's header: it has the form "@@ -12,3 +12,4 @@"`)
	}
	oldLine, oldEnd := h.span(finding.OldSide)
	newLine, newEnd := h.span(finding.NewSide)
	if p.room == nil { // sized by the input, since a hunk's counts are only claims
		p.room = make([]Line, 0, strings.Count(p.rest, "\n")+2)
	}
	h.Lines = p.room
	for ; oldLine < oldEnd || newLine < newEnd || p.at(`\`); p.next() {
		var line Line
		switch {
		case p.at(`\`): // "No newline at end of file", in any language
			continue
		case p.at("+") && newLine < newEnd:
			line = Line{Kind: Added, New: newLine}
			newLine++
		case p.at("-") && oldLine < oldEnd:
			line = Line{Kind: Removed, Old: oldLine}
			oldLine++
		// Editors and mailers trim the space off a blank line of context.
		case (p.at(" ") || p.line == "" && !p.done) && oldLine < oldEnd && newLine < newEnd:
			line = Line{Kind: Context, Old: oldLine, New: newLine}
			oldLine++
			newLine++
		default:
			return h, errorAt(start, `the hunk is cut off or damaged: at line %d it still lacks %d old and %d new lines: %s`,
				p.number, oldEnd-oldLine, newEnd-newLine, mendRemake)
		}
		line.Text = p.line[min(1, len(p.line)):]
		h.Lines = append(h.Lines, line)
	}
	h.Lines, p.room = slices.Clip(h.Lines), h.Lines[len(h.Lines):]
	if len(h.Lines) == min(h.OldLines, h.NewLines) {
		return h, errorAt(start, "the hunk adds and removes nothing: make the diff without --word-diff")
	}
	return h, nil
}

func (p *parser) hunkHeader(line string) (Hunk, bool) {
	read, err := godiff.NewHunksReader(p.reader(line)).ReadHunk()
	if err != nil {
		return Hunk{}, false
	}
	h := Hunk{
		OldStart: int(read.OrigStartLine), OldLines: int(read.OrigLines),
		NewStart: int(read.NewStartLine), NewLines: int(read.NewLines),
		Section: read.Section,
	}
	oldFirst, _ := h.span(finding.OldSide)
	newFirst, _ := h.span(finding.NewSide)
	return h, min(oldFirst, newFirst) >= 1 && min(h.OldLines, h.NewLines) >= 0
}
