package linediff

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestOrigins(t *testing.T) {
	for _, test := range []struct {
		reason, before, after string
		want                  []int
	}{
		{"repeats are paired by their neighbours", "a } } b } c", "x a } } y b } z", []int{0, 1, 2, 3, 0, 4, 5, 0}},
		{"a line that moved far is new", "a b c d", "d a b c x", []int{0, 1, 2, 3, 0}},
		{"a line that is unique only between two others", "x r a r y", "z r w a v r u", []int{0, 2, 0, 3, 0, 4, 0}},
		{"a new file", "", "a", []int{0}},
	} {
		assert.Equal(t, test.want, Origins(strings.Fields(test.before), strings.Fields(test.after)), test.reason)
	}
}

func TestPairedLinesAreEqualAndInOrder(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	lines := func() (lines []string) {
		for range random.IntN(30) {
			lines = append(lines, strconv.Itoa(random.IntN(15)))
		}
		return lines
	}
	for range 2000 {
		before, after := lines(), lines()
		last := 0
		for j, origin := range Origins(before, after) {
			if origin > 0 {
				require.Greater(t, origin, last)
				require.Equal(t, before[origin-1], after[j])
				last = origin
			}
		}
		require.NotContains(t, Origins(before, slices.Insert(slices.Clone(before), 0, "new"))[1:], 0)
	}
}
