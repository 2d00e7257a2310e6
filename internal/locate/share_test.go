package locate

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestShareAgreesWithTheTextbookTable(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	line := func() (tokens []token, weight int) {
		variety := 1 + random.Uint32N(200)
		for range 1 + random.IntN(maxLineTokens) {
			next := token(random.Uint32N(variety))
			if variety%2 == 0 && random.IntN(2) == 0 {
				next |= syntax
			}
			tokens, weight = append(tokens, next), weight+next.weight()
		}
		return tokens, weight
	}
	for range 5000 {
		a, weightA := line()
		b, weightB := line()
		var best [maxLineTokens + 1][maxLineTokens + 1]int
		for i := range a {
			for j := range b {
				if best[i+1][j+1] = max(best[i][j+1], best[i+1][j]); a[i] == b[j] {
					best[i+1][j+1] = max(best[i+1][j+1], best[i][j]+a[i].weight())
				}
			}
		}
		require.InDelta(t, 2*float64(best[len(a)][len(b)])/float64(weightA+weightB), share(a, b), 1e-12, "%v %v", a, b)
	}
}
