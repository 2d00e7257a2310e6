package labelled

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"unicode"
)

// pushed returns the run after a commit that fixes nothing: it renames some
// files, and adds up to three functions to each JavaScript file.
func (r *Run) pushed(rng *rand.Rand) *Run {
	later := &Run{Texts: map[string]string{}, Findings: slices.Clone(r.Findings), Unsure: r.Unsure}
	for _, path := range slices.Sorted(maps.Keys(r.Texts)) {
		target := path
		if rng.Float64() < 0.3 {
			target = "src/" + path
		}
		lines := strings.Split(r.Texts[path], "\n")
		var gaps []int
		for n := 1; n < len(lines) && strings.HasSuffix(path, ".js"); n++ {
			if lines[n-1] == "" && strings.IndexFunc(lines[n], unicode.IsLetter) == 0 {
				gaps = append(gaps, n)
			}
		}
		rng.Shuffle(len(gaps), func(i, j int) { gaps[i], gaps[j] = gaps[j], gaps[i] })

		var out []string
		moved := map[int]int{}
		for n, line := range lines {
			if slices.Contains(gaps[:min(3, len(gaps))], n) {
				out = append(out, fmt.Sprintf("function added%d(parts) {", n))
				for k := range 3 + rng.IntN(12) {
					out = append(out, fmt.Sprintf("  parts[%d] *= %d;", k, rng.IntN(100)))
				}
				out = append(out, "}", "")
			}
			out = append(out, line)
			moved[n+1] = len(out)
		}
		later.Texts[target] = strings.Join(out, "\n")
		for i, f := range r.Findings {
			if f.Path == path {
				later.Findings[i].Path, later.Findings[i].Line = target, max(f.Line, moved[f.Line])
			}
		}
	}
	return later
}
