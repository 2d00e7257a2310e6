package evolution_test

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/samefind/samefind/code"
	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/subject"
)

// A fixCase is a finding, its file, and edits that do or do not fix it. The files in
// testdata/fixes say how one is written.
type fixCase struct {
	finding finding.Finding
	source  string
	edits   []string
}

var (
	fixHeading = regexp.MustCompile(`(?m)^== (\S+) (\w+) (\S+) (.*)\n`)
	fixEdit    = regexp.MustCompile(`^(fixed|open)(!?): (.*)`)
)

func readFixCases(t *testing.T) (cases []fixCase) {
	names, err := filepath.Glob("testdata/fixes/*.txt")
	require.NoError(t, err)
	require.NotEmpty(t, names)
	for _, name := range names {
		data, err := os.ReadFile(name)
		require.NoError(t, err)
		text := strings.ReplaceAll(string(data), "\r\n", "\n")
		bodies := fixHeading.Split(text, -1)[1:]
		for i, heading := range fixHeading.FindAllStringSubmatch(text, -1) {
			c := fixCase{finding: finding.Finding{Severity: finding.ParseSeverity(heading[2]), RuleID: strings.Trim(heading[3], "-"), Title: heading[4]}}
			c.finding.Path = heading[1]
			for line := range strings.Lines(strings.TrimSpace(bodies[i]) + "\n") {
				c.read(line)
			}
			cases = append(cases, c)
		}
	}
	return cases
}

func (c *fixCase) read(line string) {
	unescape := strings.NewReplacer("⏎", "\n").Replace
	if body, ok := strings.CutPrefix(line, "body: "); ok {
		c.finding.Body = unescape(body)
	} else if suggestion, ok := strings.CutPrefix(line, "suggestion: "); ok {
		c.finding.Suggestion = unescape(suggestion)
	} else if fixEdit.MatchString(line) {
		c.edits = append(c.edits, strings.TrimSuffix(line, "\n"))
	} else {
		if strings.Contains(line, " ◀") {
			number := strings.Count(c.source, "\n") + 1
			if c.finding.Line = cmp.Or(c.finding.Line, number); number > c.finding.Line {
				c.finding.EndLine = number
			}
		}
		c.source += strings.Replace(line, " ◀", "", 1)
	}
}

// edited returns the files after an edit.
func (c *fixCase) edited(t *testing.T, edit string) *code.Tree {
	files := map[string]string{c.finding.Path: c.source}
	for step := range strings.SplitSeq(strings.ReplaceAll(edit, "⏎", "\n"), " ¦ ") {
		old, now, ok := strings.Cut(step, " →")
		require.True(t, ok, step)
		now = strings.TrimPrefix(now, " ")
		if path, isNew := strings.CutPrefix(old, "new "); isNew && strings.Contains(path, ".") && !strings.Contains(c.source, old) {
			files[path] = now
			continue
		}
		require.Contains(t, files[c.finding.Path], old)
		files[c.finding.Path] = strings.ReplaceAll(files[c.finding.Path], old, now)
	}
	return treeOf(files)
}

func treeOf(files map[string]string) *code.Tree {
	contents := map[string]code.Content{}
	for path, text := range files {
		contents[path] = code.Content{Presence: code.Present, Data: []byte(text)}
	}
	return code.NewTree(contents, nil)
}

// TestFixOrEdit reports each finding once, makes an edit, and reports nothing. Then it
// takes the edit back, after which the finding must be open.
func TestFixOrEdit(t *testing.T) {
	for _, c := range readFixCases(t) {
		for _, edit := range c.edits {
			t.Run(fmt.Sprint(c.finding.Path, " ", c.finding.Title), func(t *testing.T) {
				parts := fixEdit.FindStringSubmatch(edit)
				before, after := treeOf(map[string]string{c.finding.Path: c.source}), c.edited(t, parts[3])
				for _, view := range []string{"both revisions", "the old commit gone", "version 1", "version 1 and the old commit gone"} {
					pr := &pullRequest{t: t}
					pr.review("h1", before, modelRun(c.finding))
					if strings.Contains(view, "gone") {
						pr.tree = nil
					}
					if strings.Contains(view, "version 1") {
						if parts[2] != "" {
							continue
						}
						pr.history.Findings[0].Subject, pr.history.Findings[0].Excerpt = subject.Subject{}, ""
					}
					got := pr.review("h2", after, modelRun()).Entries[0]
					if parts[1] == "open" || view != "version 1 and the old commit gone" {
						assert.Equal(t, parts[1] == "fixed", got.Outcome == evolution.Fixed, "%s, with %s", edit, view)
					}
					if got.Outcome == evolution.Fixed {
						assert.Empty(t, pr.review("h3", after, modelRun()).Entries, "%s, with %s: it stays fixed", edit, view)
						assert.Len(t, pr.review("h4", before, modelRun()).History.Open(), 1, "%s, with %s: taken back", edit, view)
					}
				}
			})
		}
	}
}
