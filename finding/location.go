package finding

import (
	"cmp"
	"fmt"
	"net/url"
	"path"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/samefind/samefind/internal/lazy"
)

// A Location is a place in a repository. Lines and columns count from 1, ranges
// include their end, and 0 means not given.
type Location struct {
	// Path is relative to the repository's root. Empty means no file.
	Path      string `json:"path,omitempty"`
	Line      int    `json:"line,omitzero"`
	EndLine   int    `json:"end_line,omitzero"`
	Column    int    `json:"column,omitzero"`
	EndColumn int    `json:"end_column,omitzero"`
	Side      Side   `json:"side,omitzero"`
}

// Side says which side of a diff a location's lines count in.
type Side uint8

// The sides of a diff. A finding about deleted code is on the old side.
const (
	NewSide Side = iota
	OldSide
)

// String returns "new" or "old".
func (s Side) String() string {
	if s == OldSide {
		return "old"
	}
	return "new"
}

// MarshalText writes "new" or "old".
func (s Side) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText reads "new" and "old", and the forges' "right" and "left".
func (s *Side) UnmarshalText(text []byte) error {
	switch strings.ToLower(string(text)) {
	case "", "new", "right":
		*s = NewSide
	case "old", "left":
		*s = OldSide
	default:
		return fmt.Errorf(`unknown side %q: write "new" or "old"`, text)
	}
	return nil
}

// LastLine returns the last line of the location, or 0 if it has no line.
func (l Location) LastLine() int {
	if l.Line == 0 {
		return 0
	}
	return max(l.Line, l.EndLine)
}

// String returns "path", "path:line" or "path:line-end".
func (l Location) String() string {
	switch {
	case l.Line == 0:
		return l.Path
	case l.EndLine > l.Line:
		return l.Path + ":" + strconv.Itoa(l.Line) + "-" + strconv.Itoa(l.EndLine)
	}
	return l.Path + ":" + strconv.Itoa(l.Line)
}

// Clean returns the location with its path in the one form that samefind
// compares: slashes, composed Unicode, no "./", and relative to root if it was
// an absolute path or file URI under root. Root may be empty. A ":line",
// ":line:column" or ":line-end" suffix moves into the fields that are not yet set.
func (l Location) Clean(root string) Location {
	name := strings.TrimSpace(l.Path)
	if strings.Contains(name, ":") {
		if m := positionSuffix().FindStringSubmatch(name); m != nil {
			name, l.Line, l.Column = m[1], cmp.Or(l.Line, number(m[2])), cmp.Or(l.Column, number(m[3]))
			l.EndLine = cmp.Or(l.EndLine, number(m[4]))
		}
	}
	l.Path = normalizePath(name)
	if root != "" && isAbsolute(l.Path) {
		l.Path = strings.TrimPrefix(l.Path, strings.TrimSuffix(normalizePath(root), "/")+"/")
	}
	return l
}

// IsLocal reports whether a clean path names a file inside the repository.
// Other paths are never read.
func IsLocal(name string) bool {
	const longest = 4096
	if name == "" || name == "." || len(name) > longest || isAbsolute(name) || strings.ContainsAny(name, "\\\x00") {
		return false
	}
	for segment := range strings.SplitSeq(name, "/") {
		if segment == ".." || strings.EqualFold(segment, ".git") {
			return false
		}
	}
	return true
}

func normalizePath(name string) string {
	if name == "" {
		return ""
	}
	if len(name) > 5 && strings.EqualFold(name[:5], "file:") {
		if uri, err := url.Parse(name); err == nil && uri.Path != "" {
			name = uri.Path
		}
	}
	name = path.Clean(strings.ReplaceAll(name, `\`, "/"))
	if name[0] == '/' && hasDrive(name[1:]) {
		name = name[1:]
	}
	if hasDrive(name) {
		name = strings.ToUpper(name[:1]) + name[1:]
	}
	return norm.NFC.String(name)
}

func isAbsolute(name string) bool { return strings.HasPrefix(name, "/") || hasDrive(name) }

func hasDrive(name string) bool { return len(name) > 2 && name[1:3] == ":/" }

var positionSuffix = lazy.Regexp(`^(.+?):(\d{1,9})(?::(\d{1,9})|-(\d{1,9}))?$`)

// number reads digits. None are 0.
func number(digits string) int {
	n, _ := strconv.Atoi(digits)
	return n
}
