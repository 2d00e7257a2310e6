package diff

import (
	"slices"
	"strconv"
	"strings"

	godiff "github.com/sourcegraph/go-diff/diff"
)

const (
	gitHeader = "diff --git "
	noFile    = "/dev/null"
)

// A header is what the lines above a file's hunks say about it.
type header struct {
	old, new string // names, perhaps with prefixes such as "a/"
	from, to string // of a rename or copy: names with no prefix
	blobs    string // of the "index" line: "old..new"

	git, hasNames          bool // has a "diff --git" line; has "---" and "+++"
	added, deleted, copied bool
	modeChanged            bool
}

func (p *parser) header() (header, error) {
	var h header
	switch {
	case p.at(gitHeader):
		// go-diff reads this line's names only in some shapes of header, so give
		// it the simplest. They stay empty where spaces make them ambiguous.
		if names, _ := p.goDiffHeader(p.next() + "\nold mode 0\nnew mode 0\n"); names != nil {
			h.old, h.new = names.OrigName, names.NewName
		}
		h.git = true
		for h.extend(p.line) {
			p.next()
		}
	case p.atBinary():
		names := strings.TrimSuffix(strings.TrimPrefix(p.line, binaryPrefix), binarySuffix)
		if strings.Count(names, " and ") == 1 {
			h.old, h.new, _ = strings.Cut(names, " and ")
		}
	}
	if !p.atNames() {
		return h, nil
	}

	start := p.number
	names, err := p.goDiffHeader(p.next() + "\n" + p.next() + "\n")
	if err != nil {
		return h, errorAt(start, `cannot read the "---" and "+++" lines: make the diff with git diff or diff -u`)
	}
	h.hasNames = true
	// diff -N dates a missing file at the epoch. Only a hunk with nothing on that
	// side tells it from a file that really has that date.
	h.added = h.added || names.OrigName == noFile || names.OrigTime != nil && names.OrigTime.Unix() == 0 && p.at("@@ -0,0 ")
	h.deleted = h.deleted || names.NewName == noFile || names.NewTime != nil && names.NewTime.Unix() == 0 && strings.Contains(p.line, " +0,0 @@")
	if h.old == "" {
		h.old, h.new = names.OrigName, names.NewName
	} else if !h.added && names.OrigName != strings.TrimSpace(h.old) || !h.deleted && names.NewName != strings.TrimSpace(h.new) {
		return h, errorAt(start, `the "---" and "+++" lines name other files than the "diff --git" line: %s`, mendRemake)
	}
	return h, nil
}

func (p *parser) goDiffHeader(lines string) (*godiff.FileDiff, error) {
	return godiff.NewFileDiffReader(p.reader(lines)).ReadAllHeaders()
}

// extend takes in one of git's extended header lines, if line is one.
func (h *header) extend(line string) bool {
	first, rest, _ := strings.Cut(line, " ")
	second, value, _ := strings.Cut(rest, " ")
	if first == "index" {
		h.blobs = second
		return true
	}
	switch first + " " + second {
	case "rename from", "copy from":
		h.from, h.copied = unquote(value), first == "copy"
	case "rename to", "copy to":
		h.to = unquote(value)
	case "new file":
		h.added = true
	case "deleted file":
		h.deleted = true
	case "new mode":
		h.modeChanged = true
	case "old mode", "similarity index", "dissimilarity index":
	default:
		return false
	}
	return true
}

// unquote returns "" for a name whose quoting is broken.
func unquote(name string) string {
	if strings.HasPrefix(name, `"`) {
		name, _ = strconv.Unquote(name)
	}
	return name
}

// file returns the file that the header names, and whether it names one.
func (h header) file() (*File, bool) {
	f := &File{OldPath: h.from, NewPath: h.to, Copied: h.copied}
	if h.from == "" && h.to == "" {
		if strings.HasPrefix(h.old, `"`) || strings.HasPrefix(h.new, `"`) {
			return nil, false // go-diff keeps quotes that it cannot undo
		}
		f.OldPath, f.NewPath = h.withoutPrefixes()
	}
	ok := f.OldPath != "" && f.NewPath != ""
	if h.added || f.OldPath == noFile {
		f.OldPath = ""
	}
	if h.deleted || f.NewPath == noFile {
		f.NewPath = ""
	}
	return f, ok && f.name() != ""
}

// withoutPrefixes drops the first directory of each name where it only tells the
// sides apart: "a" and "b", git's mnemonic letters, or the two trees of diff -r.
func (h header) withoutPrefixes() (oldPath, newPath string) {
	oldDir, oldRest, oldOK := strings.Cut(h.old, "/")
	newDir, newRest, newOK := strings.Cut(h.new, "/")
	switch {
	case h.old == noFile:
		return h.old, strings.TrimPrefix(h.new, "b/")
	case h.new == noFile:
		return strings.TrimPrefix(h.old, "a/"), h.new
	case oldOK && newOK && oldDir != newDir && (h.git || oldRest == newRest || oldDir == "a" && newDir == "b"):
		return oldRest, newRest
	}
	return h.old, h.new
}

// promisesContent reports whether hunks, or a binary notice, should follow.
func (h header) promisesContent() bool {
	if h.hasNames {
		return true
	}
	if h.blobs == "" {
		return h.to == "" && !h.modeChanged && !h.added && !h.deleted
	}
	oldBlob, newBlob, _ := strings.Cut(h.blobs, "..")
	return !isEmptyBlob(oldBlob) || !isEmptyBlob(newBlob)
}

// isEmptyBlob reports whether an abbreviated object ID is that of no file, or of
// the empty file under SHA-1 or SHA-256.
func isEmptyBlob(id string) bool {
	return strings.Trim(id, "0") == "" || slices.ContainsFunc([]string{
		"e69de29bb2d1d6434b8b29ae775ad8c2e48c5391",
		"473a0f4c3be8a93681a267e3b1e9a7dcda1185436fe141f7749120a303721813",
	}, func(full string) bool { return strings.HasPrefix(full, id) })
}
