package diff

import (
	"fmt"
	"strings"

	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/limit"
	"github.com/samefind/samefind/internal/text"
)

var errTooLarge = fmt.Errorf("%w: a diff holds at most 1 GiB and 100,000,000 lines: leave out generated files, or split the change",
	finding.ErrTooLarge)

const (
	mendOneChange = "give one change, as git diff BASE HEAD prints it"
	mendRemake    = "make the diff again"
)

// Parse reads a unified diff of one change. Text before the first file and after
// the last, such as a commit message or a signature, is skipped. Blank input is
// a diff with no files. Colours are dropped.
//
// It refuses a diff that is cut off or combined, and a log of several commits. The
// error gives the line. Past 1 GiB or 100 million lines, it wraps [finding.ErrTooLarge].
func Parse(data []byte) (*Diff, error) {
	if len(data) > limit.DiffBytes { // before it is copied
		return nil, errTooLarge
	}
	data, err := text.Decode(data)
	if err != nil {
		return nil, err
	}
	p, err := newParser(uncoloured(string(data)))
	if err != nil {
		return nil, err
	}
	if p.rest == "" && strings.Contains(strings.TrimSpace(p.line), "\r") {
		return nil, p.errorf("lines end in CR alone: save the diff with LF or CRLF")
	}
	files, err := p.files()
	if err != nil {
		return nil, err
	}
	return New(files...)
}

// uncoloured drops a diff's colours. No line of a plain diff starts with one, so
// those in a plain diff's files are kept.
func uncoloured(input string) string {
	if strings.HasPrefix(input, "\x1b[") || strings.Contains(input, "\n\x1b[") {
		return text.Uncolour(input)
	}
	return input
}

// ParsePatch reads the hunks of one file, as a forge's API gives them: with no
// header, and the paths apart. An empty patch has no hunks; set [File.Omitted]
// if the forge says that the content changed all the same.
func ParsePatch(oldPath, newPath, patch string) (*File, error) {
	p, err := newParser(patch)
	if err != nil {
		return nil, err
	}
	f := &File{OldPath: oldPath, NewPath: newPath}
	if p.atNames() { // some GitLab versions keep these two lines
		p.next()
		p.next()
	}
	err = p.content(f)
	if err == nil && strings.TrimSpace(p.line+p.rest) != "" {
		err = p.errorf(`expected a hunk, which starts with "@@"`)
	}
	if err != nil {
		return nil, fmt.Errorf("patch of %q: %w", f.name(), err)
	}
	return f, nil
}

func (p *parser) files() ([]*File, error) {
	var files []*File
	prose := 0 // the first line since the last file that is no part of a diff
	for !p.done {
		if !p.at(gitHeader) && !p.atNames() && !p.atBinary() {
			if problem := p.unreadable(); problem != "" {
				return nil, p.errorf("%s", problem)
			}
			if prose == 0 && strings.TrimSpace(p.line) != "" && !p.at("diff ") && !p.at("Index: ") && !p.at("=====") {
				prose = p.number
			}
			p.next()
			continue
		}
		if prose != 0 && len(files) > 0 {
			return nil, errorAt(prose, "text between files, as in a log of several commits: %s", mendOneChange)
		}
		f, err := p.file()
		if err != nil {
			return nil, err
		}
		files, prose = append(files, f), 0
	}
	if prose != 0 && len(files) == 0 {
		return nil, errorAt(prose, "not a unified diff: give the output of git diff or diff -u")
	}
	return files, nil
}

// unreadable says why a line outside any file must not be skipped, if so.
func (p *parser) unreadable() string {
	switch {
	case p.at("diff --cc "), p.at("diff --combined "), p.at("@@@"), p.at("* Unmerged path "):
		return "a combined diff of a merge has no one old side: " + mendOneChange
	case p.at("@@ -"):
		return `a hunk with no file: it needs a "---" and a "+++" line above it`
	case p.at("Only in ") && strings.Contains(p.line, ": "):
		return "an added or deleted file is left out: make the diff with diff -N"
	}
	return ""
}

func (p *parser) file() (*File, error) {
	start := p.number
	h, err := p.header()
	if err != nil {
		return nil, err
	}
	f, ok := h.file()
	if !ok {
		return nil, errorAt(start, "cannot read the file's name from its header: %s", mendRemake)
	}
	if err := p.content(f); err != nil {
		return nil, err
	}
	if len(f.Hunks) > 0 || f.Binary || !h.promisesContent() {
		return f, nil
	}
	// Git itself leaves out hunks for --irreversible-delete and --ignore-all-space.
	if h.hasNames || !h.deleted && !p.at(gitHeader) {
		return nil, errorAt(start, "%q has a header and no hunks, so the diff is cut off: %s", f.name(), mendRemake)
	}
	f.Omitted = true
	return f, nil
}

// name returns what to call the file in an error.
func (f *File) name() string {
	if f.NewPath == "" {
		return f.OldPath
	}
	return f.NewPath
}
