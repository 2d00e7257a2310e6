package secret

import (
	"bytes"
	"sort"
	"strings"
	"sync"

	"github.com/samefind/samefind/diff"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/lex"
)

const (
	// nearLines is how far a finding's line may be off.
	nearLines = 3
	// maxSuspects bounds the literals that one finding looks at: a minified file has all on one line.
	maxSuspects = 64
)

// A File holds the values of one file. A nil *File is one that could not be read.
// It is safe for concurrent use.
type File struct {
	path     string
	data     []byte
	language lex.Language
	// numbers has the real number of each line, where a diff shows only some.
	numbers []int

	// secrets are the values that are secret wherever they stand, by line.
	secrets   []literal
	secretsAt []placed // the same
	// otherSide has those of the other side of a diff, at the lines that took their place.
	otherSide []literal
	// Few files need these:
	literals func() *literals
	names    func() map[string]bool
}

// A literal is a value that is written in a file.
type literal struct {
	text        string
	line, until int  // its first line and its last
	candidate   bool // it may be the secret of a finding that is labelled so
}

// NewFile finds the values in a file, which is UTF-8.
func NewFile(path string, data []byte) *File { return newFile(path, data, nil) }

// NewPatch finds the values in what a diff shows of one side of a file. Those on the
// other side are secret too.
func NewPatch(path string, patch *diff.File, side finding.Side) *File {
	if patch == nil {
		return nil
	}
	var shown, other []byte
	var numbers, places []int
	for _, hunk := range patch.Hunks {
		next := hunk.NewStart
		if side == finding.OldSide {
			next = hunk.OldStart
		}
		for _, l := range hunk.Lines {
			if side == finding.OldSide && l.Kind == diff.Added || side == finding.NewSide && l.Kind == diff.Removed {
				other, places = append(append(other, l.Text...), '\n'), append(places, next)
			} else {
				shown, numbers = append(append(shown, l.Text...), '\n'), append(numbers, next)
				next++
			}
		}
	}
	f := newFile(path, shown, numbers)
	f.otherSide = newFile(path, other, places).secrets
	return f
}

func newFile(path string, data []byte, numbers []int) *File {
	f := &File{path: path, data: data, language: lex.Detect(path, data), numbers: numbers}
	f.literals, f.names = sync.OnceValue(f.readLiterals), sync.OnceValue(f.readNames)
	if !f.binary() {
		text := string(data)
		for _, s := range scanWith(text, f.language, f.language.Style(), func() []lex.Region { return f.language.Regions(data) }) {
			f.secretsAt = append(f.secretsAt, placed{start: int32(s.start), end: int32(s.end), kind: sureSecret})
		}
		f.findLines(text, f.secretsAt)
		for _, p := range f.secretsAt {
			l := p.in(text)
			l.text = strings.Clone(l.text) // or it would keep the whole text
			f.secrets = append(f.secrets, l)
		}
	}
	return f
}

func (f *File) binary() bool { return bytes.IndexByte(f.data, 0) >= 0 }

// Holds reports whether the file has a secret anywhere.
func (f *File) Holds() bool { return f != nil && len(f.secrets) > 0 }

// IsSubjectOf reports whether a finding is about a secret of the file: it stands on the
// line of one or, as a line may be off, speaks of credentials near one.
func (f *File) IsSubjectOf(about *finding.Finding) bool {
	first, last := lines(about.Location)
	return about.Line > 0 && f.holdsIn(first, first) ||
		f.holdsIn(first-nearLines, last+nearLines) && max(strongestIn(about.Title), strongestIn(about.Body)) == strong
}

func (f *File) holdsIn(first, last int) bool {
	if f == nil {
		return false
	}
	i := sort.Search(len(f.secrets), func(i int) bool { return f.secrets[i].until >= first })
	return i < len(f.secrets) && f.secrets[i].line <= last
}

// suspects returns the literals that may be the secret of a finding that is labelled
// so: those of its lines, or else of the nearest lines that have any. Where a sure
// secret is near, an ordinary word is not suspected.
func (f *File) suspects(at finding.Location) (found []literal) {
	if f == nil {
		return nil
	}
	first, last := lines(at)
	explained := f.holdsIn(first-nearLines, last+nearLines) || at.Line == 0
	for reach := 0; reach <= nearLines; reach++ {
		for _, l := range f.near(at, reach) {
			if l.candidate && (!explained || hasValueShape(l.text)) {
				found = append(found, l)
			}
		}
		explained = explained || len(found) > 0
	}
	return found
}

// near returns the literals within some lines of a location.
func (f *File) near(at finding.Location, reach int) (found []literal) {
	first, last := lines(at)
	ls := f.literals()
	from, to := ls.bounds(first-reach, last+reach)
	for _, p := range ls.list[from:min(to, from+maxSuspects)] {
		found = append(found, p.in(ls.text))
	}
	return found
}

// lines returns the flagged lines, which are all if there is no line.
func lines(at finding.Location) (first, last int) {
	if at.Line == 0 {
		return 1, 1<<31 - 1 - nearLines
	}
	return at.Line, at.LastLine()
}

// readNames returns, in lower case, the words of the path and of the file's names, and
// their parts. They are no secret, even if a password is spelled the same.
func (f *File) readNames() map[string]bool {
	text, names, seen := string(f.data), map[string]bool{}, map[string]bool{}
	add := func(code string) {
		for word := range strings.FieldsFuncSeq(code, func(r rune) bool { return r >= 0x80 || !isName(byte(r)) }) {
			if seen[word] {
				continue
			}
			seen[word], names[strings.ToLower(word)] = true, true
			for part := range parts(word) {
				names[strings.ToLower(part)] = true
			}
		}
	}
	add(f.path)
	switch f.language.Style() {
	case lex.Program:
		at := 0
		for _, region := range f.language.Regions(f.data) {
			add(text[at:region.Start])
			at = region.End
		}
		add(text[at:])
	case lex.Settings:
		for line := range strings.Lines(text) {
			if key := strings.IndexAny(line, "=:"); key >= 0 && !strings.Contains(line[:key], "#") {
				add(line[:key])
			}
		}
	}
	return names
}

// isName reports whether the file has a word as a name or a part of one.
func (f *File) isName(word string) bool { return f != nil && f.names()[strings.ToLower(word)] }

// Symbol returns the name of the symbol at a location with its secrets masked. In a
// file of unknown language a symbol is a line of source.
func (f *File) Symbol(name string, at finding.Location, labelled bool) string {
	if f == nil || name == "" || !labelled && !f.Holds() {
		return name
	}
	name = Code(f.path, name)
	if labelled {
		var suspected index
		for _, l := range f.suspects(at) {
			if !suspected.addShaped(l.text) && !f.isName(l.text) {
				suspected.add(l.text, false)
			}
		}
		name = suspected.mask(name)
	}
	return name
}
