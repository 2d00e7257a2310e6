package locate

import (
	"github.com/samefind/samefind/diff"
	"github.com/samefind/samefind/internal/limit"
)

const maxFileBytes = limit.FileBytes

// Presence says whether a file exists at a revision.
type Presence uint8

// The presences, which package code exports under the same names.
const (
	Unknown Presence = iota
	Absent
	Present
)

// Content is the engine's side of code.Content, which documents the fields.
type Content struct {
	Presence Presence
	Data     []byte
	Patch    *diff.File
	OldSide  bool
}
