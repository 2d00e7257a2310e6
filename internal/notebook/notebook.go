// Package notebook reads Jupyter notebooks, which keep their code as strings in JSON.
//
// A place in a notebook is a line of its file, as in a diff. Linters count the lines
// of its code cells instead, so theirs are translated.
package notebook

import (
	"bytes"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/jsonx"
	"github.com/samefind/samefind/internal/lazy"
)

// Is reports whether a path is that of a notebook.
func Is(name string) bool { return strings.EqualFold(path.Ext(name), ".ipynb") }

// A Notebook knows where its code is in its file.
type Notebook struct {
	lines [][]byte    // of the file
	code  []codeLine  // as a linter counts them
	cells map[int]int // by a cell's number, the position in code of its first line
}

type codeLine struct {
	text   string
	number int // in the file
}

// Parse reads a notebook's UTF-8 text. It returns nil if that is no notebook.
func Parse(data []byte) *Notebook {
	p := parser{Cursor: jsonx.NewCursor(data), data: data, number: 1}
	n, count := &Notebook{lines: slices.Collect(bytes.Lines(data)), cells: map[int]int{}}, 0
	for o := p.Object(); o.Next(); {
		if o.Also("cells") {
			p.List(func() {
				count++
				if lines := p.cell(); lines != nil {
					n.cells[count], n.code = len(n.code), append(n.code, lines...)
				}
			})
		}
	}
	if p.Err() != nil || count == 0 {
		return nil
	}
	return n
}

type parser struct {
	*jsonx.Cursor
	data           []byte
	offset, number int // of the line that was last counted to
}

var (
	cellMagic    = lazy.Regexp(`^\s*%%(\w+)`)
	pythonMagics = []string{"capture", "debug", "ipytest", "prun", "pypy", "python", "python3", "time", "timeit"}
	// IPython also takes a magic with no "%", as in "pip install x". These are the common ones.
	bareMagic = lazy.Regexp(`^\s*(?:pip|conda|cd|pwd|env|set_env|load|load_ext|reload_ext|matplotlib|run|time|timeit|who|whos|history|reset)(?:\s*$|\s+[^\s=+*/%&|^<>-]|\s+-[^=])`)
)

// isPython reports whether a linter reads a code cell. It skips one that a magic such
// as %%bash gives to another program.
func isPython(lines []codeLine) bool {
	return !bareMagic().MatchString(lines[0].text) && !slices.ContainsFunc(lines, func(l codeLine) bool {
		magic := cellMagic().FindStringSubmatch(l.text)
		return magic != nil && !slices.Contains(pythonMagics, magic[1])
	})
}

// cell reads a cell, and returns its lines if they are code.
func (p *parser) cell() (lines []codeLine) {
	var kind string
	lines = []codeLine{{}}
	add := func() {
		text := p.Text()
		p.number, p.offset = p.number+bytes.Count(p.data[p.offset:p.Offset()], []byte("\n")), p.Offset()
		for i, piece := range strings.Split(text, "\n") {
			if i > 0 {
				lines = append(lines, codeLine{number: p.number})
			}
			if last := &lines[len(lines)-1]; last.text == "" && (piece != "" || i == 0) {
				*last = codeLine{piece, p.number}
			} else {
				last.text += piece
			}
		}
	}
	for o := p.Object(); o.Next(); {
		switch {
		case o.Also("cell_type"):
			kind = p.Text()
		case !o.Also("source"):
		case p.Kind() == '[':
			p.List(add)
		default:
			add()
		}
	}
	if kind != "code" || !isPython(lines) {
		return nil
	}
	return lines
}

// Code returns the notebook as source with the same lines as its file: each line of
// code stands where its string did, and every other line is a comment. So running the
// notebook, which rewrites its outputs, changes no code.
func (n *Notebook) Code() []byte {
	const longestComment = 1000 // An image takes one long line.
	held := map[int][]string{}
	for _, l := range n.code {
		if strings.TrimSpace(l.text) != "" {
			held[l.number] = append(held[l.number], l.text)
		}
	}
	var code []byte
	for i, line := range n.lines {
		if number := i + 1; held[number] != nil {
			code = append(code, strings.Join(held[number], "; ")...)
		} else if number == 1 {
			code = append(code, "#!python"...) // which tells the lexer the language
		} else {
			code = append(append(code, "# "...), bytes.TrimSpace(line[:min(len(line), longestComment)])...)
		}
		code = append(code, '\n')
	}
	return code
}

var cellSuffix = lazy.Regexp(`(?i)^(.*\.ipynb):cell[ _](\d{1,9})$`)

// CutCell splits "n.ipynb:cell 2", as linters' text has it, into a path and the number of
// a cell. Without a cell, that is 0.
func CutCell(name string) (string, int) {
	if !strings.Contains(name, ":") {
		return name, 0
	}
	match := cellSuffix().FindStringSubmatch(name)
	if match == nil {
		return name, 0
	}
	cell, _ := strconv.Atoi(match[2])
	return match[1], cell
}

// Place returns the place in the file of one whose lines count through a cell or, for
// cell 0, through all the code. It reports whether the code has such a line.
func (n *Notebook) Place(at finding.Location, cell int) (finding.Location, bool) {
	first, isCode := n.cells[cell]
	if cell > 0 && !isCode || at.Line < 1 || first+at.Line > len(n.code) {
		return at, false
	}
	// Where one string holds several lines, they are joined in the code.
	index := first + at.Line - 1
	for i := index - 1; i >= 0 && i >= index-maxJoined && n.code[i].number == n.code[index].number; i-- {
		if strings.TrimSpace(n.code[i].text) != "" {
			at.Column, at.EndColumn = max(at.Column, 1)+len([]rune(n.code[i].text))+len("; "), 0
		}
	}
	at.Line = n.code[index].number
	if at.EndLine > 0 {
		at.EndLine = max(at.Line, n.code[min(first+at.EndLine, len(n.code))-1].number)
	}
	return at, true
}

// HasOnLine reports whether a line of the file has a snippet, as JSON writes it.
func (n *Notebook) HasOnLine(number int, snippet string) bool {
	snippet = strings.TrimSpace(snippet)
	return snippet != "" && 0 < number && number <= len(n.lines) && bytes.Contains(n.lines[number-1], []byte(snippet))
}

// maxJoined keeps the work linear in a notebook that is all on one line.
const maxJoined = 1000
