package code

import (
	"github.com/samefind/samefind/diff"
	"github.com/samefind/samefind/internal/limit"
)

// MaxFileBytes is the size, 16 MiB, past which a file gives no evidence, and no error.
const MaxFileBytes = limit.FileBytes

// Presence says whether a file exists at a revision.
type Presence uint8

// Unknown is the zero value, and is never taken for Absent.
const (
	Unknown Presence = iota
	Absent
	Present
)

// Content is what is known about one path at one revision.
type Content struct {
	Presence Presence
	// Data is the whole file. Nil for a file that is present means that it could
	// not be had, as when it is past [MaxFileBytes]; an empty file is not nil.
	Data []byte
	// Patch stands in for Data where only a diff shows the file.
	Patch *diff.File
	// OldSide is true if the revision is the one that Patch starts from.
	OldSide bool
}
