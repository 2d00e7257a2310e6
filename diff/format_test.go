package diff_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/samefind/samefind/diff"
	"github.com/samefind/samefind/internal/testkit/forgetest"
	"github.com/samefind/samefind/internal/testkit/gittest"
)

func TestBytesReadsBack(t *testing.T) {
	base, head := forgetest.EveryKindOfChange()
	base["origin.txt"], head["copy.txt"], head["logo.png"] = "to be copied\n", "to be copied\n", "\x89PNG\x00"
	repo := gittest.New(t)
	repo.Edit(base)
	repo.Edit(head)
	patch := repo.Git("diff", "--find-copies-harder", "HEAD~", "HEAD")
	parsed, err := diff.Parse([]byte(patch))
	require.NoError(t, err)
	forgetest.AssertSameDiff(t, patch, parsed.Bytes())
}
