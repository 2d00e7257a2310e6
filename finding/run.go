package finding

import (
	"errors"
)

// ErrTooLarge marks input that is past one of samefind's limits, such as a million findings
// in a run or 1 MiB of text in a finding. The error names the limit.
var ErrTooLarge = errors.New("too large")

// A Run is what one producer reported about one head.
type Run struct {
	// Producer names the model or linter.
	Producer string `json:"producer,omitempty"`
	// Version is the producer's. A new one may rename rules and reword messages.
	Version string `json:"producer_version,omitempty"`
	// Category tells apart the jobs in which one producer looks at separate parts of a
	// head, as SARIF's automationDetails.id does. Each has its own threads, and closes
	// or prunes only its own findings.
	Category string `json:"category,omitempty"`
	// Deterministic is true for a linter: it keeps its own rule IDs, never
	// rewords at random, and reports all that it sees.
	Deterministic bool `json:"deterministic,omitzero"`
	// Head is any identity of the reviewed content, such as a commit ID. Runs
	// with no head count as different heads.
	Head string `json:"head,omitempty"`
	// Incomplete says why the run did not finish. Empty means that it did.
	Incomplete string `json:"incomplete,omitempty"`
	// Unread names the parts of findings that could not be read, such as a line
	// given as "N/A". The findings stand without them.
	Unread []string `json:"unread,omitempty"`
	// Covered lists the directories, files or ranges of lines that the producer looked at.
	// Nil means everything; empty means nothing.
	Covered []Location `json:"covered,omitzero"`
	// Dir is a folder of the repository in which the producer may have run. A Tracker
	// that can read the code tries each path from there too, and looks for the file of
	// one that does not exist. PathsExact stops both.
	Dir        string `json:"-"`
	PathsExact bool   `json:"-"`

	Findings []Finding `json:"findings"`
	// Dispositions are the producer's claims about earlier findings.
	Dispositions []Disposition `json:"priorFindingDispositions,omitempty"`
}

// Clean returns a copy of the run in which every location is clean; see
// [Location.Clean]. It shares its slices with r where nothing had to change.
func (r Run) Clean(root string) Run {
	if r.Dir != "" && root != "" && r.countsFrom(root) {
		r.Dir = "" // Its paths are about to look relative.
	}
	r.Findings = cleanAll(r.Findings, root, func(f *Finding) *Location { return &f.Location })
	r.Covered = cleanAll(r.Covered, root, func(l *Location) *Location { return l })
	return r
}

// countsFrom reports whether the findings' paths are all absolute, and some under root.
func (r Run) countsFrom(root string) (some bool) {
	for i := range r.Findings {
		at := r.Findings[i].Clean("")
		if at.Path != "" && !isAbsolute(at.Path) {
			return false
		}
		some = some || at.Clean(root) != at
	}
	return some
}

func cleanAll[T any](items []T, root string, location func(*T) *Location) []T {
	cleaned, copied := items, false
	var lastClean string // Findings come file by file.
	for i := range items {
		given := location(&items[i])
		if given.Path == lastClean {
			continue
		}
		clean := given.Clean(root)
		if clean == *given {
			lastClean = clean.Path
			continue
		}
		if !copied {
			cleaned, copied = append([]T(nil), items...), true
		}
		*location(&cleaned[i]) = clean
	}
	return cleaned
}
