package scenario_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/samefind/samefind"
	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/report"
)

func TestAListingWritesWhatAResultHolds(t *testing.T) {
	for _, shape := range benchShapes() {
		before, _ := shape.run("old", 2000, false) // several rounds of the writer's batches
		after, _ := shape.run("now", 2000, true)
		result, err := samefind.Tracker{}.Compare(t.Context(), before, after, samefind.Scope{})
		require.NoError(t, err)
		listing, err := samefind.Tracker{}.List(t.Context(), before, after, samefind.Scope{})
		require.NoError(t, err)

		var text bytes.Buffer
		require.NoError(t, report.WriteListing(&text, report.JSON, listing))
		var written struct {
			Entries []struct {
				ID, Title string
				Status    evolution.Status
			}
		}
		require.NoError(t, json.Unmarshal(text.Bytes(), &written))
		require.Len(t, written.Entries, len(result.Entries), shape.name)
		for i, want := range result.Entries {
			got := written.Entries[i]
			require.Equal(t, fmt.Sprint(want.ID, want.Title, want.Status), fmt.Sprint(got.ID, got.Title, got.Status), shape.name)
		}
	}
}

// Among so many findings, words no longer pick candidates outside a crowded file.
func TestRewordingsAmongVeryManyWords(t *testing.T) {
	const files, perFile = 400, 10
	before, after := runOn("old"), runOn("now")
	for i := range files * perFile {
		path, line, names := fmt.Sprintf("app/file%d.py", i/perFile), 1+i%perFile*20, ""
		for j := range 10 {
			names += fmt.Sprintf(" `item%d_%d%d`", j, i, j)
		}
		before.Findings = append(before.Findings, reportAt(path, line, finding.High, "", "Unchecked values:"+names))
		if i%7 == 0 { // the model leaves out a folder
			path = path[len("app/"):]
		}
		after.Findings = append(after.Findings, reportAt(path, line+1, finding.High, "", "Nothing validates"+names))
	}
	result, err := samefind.Tracker{}.Compare(t.Context(), before, after, samefind.Scope{})
	require.NoError(t, err)
	require.Len(t, result.Entries, files*perFile)
	for _, e := range result.Entries {
		assert.Equal(t, e.Previous, e.Current)
	}
}
