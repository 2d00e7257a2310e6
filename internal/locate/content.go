package locate

import (
	"github.com/samefind/samefind/diff"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/limit"
	"github.com/samefind/samefind/internal/text"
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

// Content is the engine's side of code.Content, which documents the fields. An alias would
// hide them from that package's documentation.
type Content struct {
	Presence Presence
	Data     []byte
	Patch    *diff.File
	OldSide  bool
}

// side returns the side of the patch that the content is on.
func (c Content) side() finding.Side {
	if c.OldSide {
		return finding.OldSide
	}
	return finding.NewSide
}

// decode gives text as UTF-8. A file that cannot be decoded is as good as unread.
func decode(c Content) Content {
	if len(c.Data) > maxFileBytes {
		c.Data = nil
	}
	if len(c.Data) > 0 {
		decoded, err := text.Decode(c.Data)
		if c.Data = decoded; err != nil {
			c.Data = nil
		}
	}
	return c
}
