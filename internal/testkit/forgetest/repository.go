package forgetest

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/stretchr/testify/assert"

	"github.com/samefind/samefind/diff"
	"github.com/samefind/samefind/finding"
)

// Push commits files, deleting those whose text is empty, and returns the commit.
func (s *Server) Push(files map[string]string) string {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.answers = make(map[string]string)
	head := s.Edit(files)
	s.targetAtPush = s.Resolve("main")
	return head
}

// PushTarget is like Push, for the base branch.
func (s *Server) PushTarget(files map[string]string) string {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.answers = make(map[string]string)
	s.Git("switch", "main")
	defer s.Git("switch", "topic")
	return s.Edit(files)
}

// TargetAtPush returns the tip of the base branch as it was at the last Push. That is
// all that GitHub and GitLab say of it in a pull request.
func (s *Server) TargetAtPush() string { return s.targetAtPush }

// Squash replaces the pull request's commits with one, and drops the old ones.
func (s *Server) Squash() string {
	s.Git("reset", "--soft", "main")
	s.Git("reflog", "expire", "--expire=now", "--all")
	head := s.Push(nil)
	s.Git("prune")
	return head
}

// Ask returns the output of a git command that changes nothing.
func (s *Server) Ask(args ...string) string {
	key := strings.Join(args, "\x00")
	if _, ok := s.answers[key]; !ok {
		s.answers[key] = s.Git(args...)
	}
	return s.answers[key]
}

// Resolve returns the commit that a revision names, or "".
func (s *Server) Resolve(rev string) string {
	return strings.TrimSpace(s.Ask("rev-list", "--ignore-missing", "--max-count=1", "--end-of-options", strings.TrimLeft(rev, "-"), "--"))
}

// Head returns the pull request's newest commit.
func (s *Server) Head() string { return s.Resolve("topic") }

// Base returns its merge base.
func (s *Server) Base() string { return strings.TrimSpace(s.Ask("merge-base", "main", "topic")) }

// Log returns each commit of a range, followed by its parents.
func (s *Server) Log(span string) [][]string {
	var commits [][]string
	for line := range strings.Lines(s.Ask("rev-list", "--parents", span)) {
		commits = append(commits, strings.Fields(line))
	}
	return commits
}

// An Entry is one name in a directory.
type Entry struct {
	Mode, Type, ID, Name string
	Size                 int
}

// Tree lists the directory that a git expression names.
func (s *Server) Tree(tree string) []Entry {
	var entries []Entry
	for record := range strings.SplitSeq(s.Ask("ls-tree", "--long", "-z", tree), "\x00") {
		if about, name, ok := strings.Cut(record, "\t"); ok {
			fields := strings.Fields(about)
			size, _ := strconv.Atoi(fields[3]) // "-" for a directory
			entries = append(entries, Entry{fields[0], fields[1], fields[2], name, size})
		}
	}
	return entries
}

// Diff returns the pull request's diff.
func (s *Server) Diff() string { return s.Ask("diff", "--find-renames", "main...topic") }

// A File is one file of the diff.
type File struct {
	*diff.File
	// Patch is its hunks with no header, or the line that says that it is binary.
	Patch string
}

// Files returns the files of the diff.
func (s *Server) Files() []File {
	parsed, err := diff.Parse([]byte(s.Diff()))
	if !assert.NoError(s.t, err) {
		return nil
	}
	var files []File
	for i, section := range strings.Split("\n"+s.Diff(), "\ndiff --git ")[1:] {
		file := File{File: parsed.Files[i]}
		if start := max(strings.Index(section, "\n@@ "), strings.Index(section, "\nBinary files ")); start >= 0 {
			file.Patch = strings.TrimSuffix(section[start+1:], "\n") + "\n"
		}
		files = append(files, file)
	}
	return files
}

// Paths returns a file's old and new path as forges give them: both set.
func (f File) Paths() (oldPath, newPath string) {
	return cmp.Or(f.OldPath, f.NewPath), cmp.Or(f.NewPath, f.OldPath)
}

// Shows returns a line of the file, and whether the diff shows it.
func (f File) Shows(number int, old bool) (diff.Line, bool) {
	side := finding.NewSide
	if old {
		side = finding.OldSide
	}
	line, hunk := f.Line(number, side)
	return line, hunk != nil
}
