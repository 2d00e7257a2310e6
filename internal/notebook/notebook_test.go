package notebook_test

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/notebook"
)

const sample = `{"cells": [
 {"cell_type": "code", "source": [
  "import os\n",
  "x = \"a\"\n"
 ]},
 {"cell_type": "markdown", "source": ["Title"]},
 {"cell_type": "code", "source": []},
 {"source": "y = 1\nz = 2", "cell_type": "code"}
]}`

func TestCodeKeepsTheFilesLines(t *testing.T) {
	lines := strings.Split(string(notebook.Parse([]byte(sample)).Code()), "\n")
	assert.Equal(t, []string{`# {"cell_type": "code", "source": [`, "import os", `x = "a"`, "# ]},"}, lines[1:5])
	assert.Equal(t, "y = 1; z = 2", lines[7])
	assert.Nil(t, notebook.Parse([]byte(sample[:40])))
}

func TestPlace(t *testing.T) {
	book := notebook.Parse([]byte(sample))
	for _, test := range []struct {
		reason   string
		cell     int
		at, want finding.Location
	}{
		{"a range", 0, finding.Location{Line: 1, EndLine: 2}, finding.Location{Line: 3, EndLine: 4}},
		{"a last line break and an empty cell count", 0, finding.Location{Line: 5}, finding.Location{Line: 8}},
		{"in a cell that is one string", 4, finding.Location{Line: 2, Column: 1}, finding.Location{Line: 8, Column: 8}},
	} {
		got, ok := book.Place(test.at, test.cell)
		assert.True(t, ok, test.reason)
		assert.Equal(t, test.want, got, test.reason)
	}
	_, ok := book.Place(finding.Location{Line: 7}, 0)
	assert.False(t, ok)
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(sample), 2, 4, 0)
	f.Fuzz(func(t *testing.T, data []byte, line, end, cell int) {
		book := notebook.Parse(data)
		if book == nil {
			return
		}
		count := len(slices.Collect(bytes.Lines(data)))
		require.Equal(t, count, bytes.Count(book.Code(), []byte("\n")))
		if at, ok := book.Place(finding.Location{Line: int(int32(line)), EndLine: int(int32(end))}, cell); ok {
			require.LessOrEqual(t, at.LastLine(), count)
		}
	})
}
