package review

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/internal/jsonx"
	"github.com/samefind/samefind/provider"
)

const maxJudgedPairs = 100

const judgeInstructions = `Each pair holds two code-review findings. Say for each pair whether they report the same problem: whether the one fix that either calls for would settle both. Wording, severity, rule and line may differ for one problem. Two faults in one place are not the same, nor is one kind of fault in two places. If in doubt, say that they are not the same.`

type wireVerdicts struct {
	Verdicts []struct {
		Pair int  `json:"pair"`
		Same bool `json:"same"`
	} `json:"verdicts"`
}

// Judge returns a judge for a samefind.Tracker, which shows a model the 100
// likeliest unsure pairs in one call. A pair is the same only if the model was asked
// about it, says so, and does not also deny it.
func Judge(model provider.Model) func(context.Context, []evolution.Doubt) (same []bool, err error) {
	return func(ctx context.Context, pairs []evolution.Doubt) ([]bool, error) {
		if len(pairs) == 0 {
			return nil, nil
		}
		asked := likeliest(pairs)
		answer, err := model.Ask(ctx, judgePrompt(pairs, asked))
		if err != nil {
			return nil, fmt.Errorf("asking the judge: %w", err)
		}
		verdicts, err := readVerdicts(answer)
		if err != nil {
			return nil, fmt.Errorf("cannot read the judge's answer: %w", err)
		}
		same := make([]bool, len(pairs))
		for _, i := range asked {
			same[i] = verdicts[i+1]
		}
		return same, nil
	}
}

// likeliest returns the positions of the pairs to ask about.
func likeliest(pairs []evolution.Doubt) []int {
	positions := make([]int, len(pairs))
	for i := range positions {
		positions[i] = i
	}
	slices.SortStableFunc(positions, func(a, b int) int { return cmp.Compare(pairs[b].Score, pairs[a].Score) })
	return positions[:min(len(positions), maxJudgedPairs)]
}

func judgePrompt(pairs []evolution.Doubt, asked []int) provider.Prompt {
	var lines strings.Builder
	for _, i := range asked {
		fmt.Fprintf(&lines, `{"pair":%d,"earlier":%s,"current":%s}`+"\n", i+1, encode(show(pairs[i].Earlier)), encode(show(pairs[i].Current)))
	}
	return provider.Prompt{
		System: paragraphs(judgeInstructions, quotingRule),
		User:   Quote("pairs", lines.String()),
		Schema: encode(reflectSchema(wireVerdicts{})),
	}
}

// readVerdicts returns, by pair number, whether all verdicts on it say the same.
func readVerdicts(answer provider.Answer) (map[int]bool, error) {
	if answer.Incomplete != "" {
		return nil, errors.New(answer.Incomplete)
	}
	object, err := jsonx.Isolate([]byte(finalWords(answer.Text)), "verdicts")
	if object == nil {
		return nil, cmp.Or(err, errors.New("it has no verdicts"))
	}
	var wire wireVerdicts
	if err := jsonx.Unmarshal(object, &wire); err != nil {
		return nil, err
	}
	same := map[int]bool{}
	for _, verdict := range wire.Verdicts {
		earlier, repeated := same[verdict.Pair]
		same[verdict.Pair] = verdict.Same && (earlier || !repeated)
	}
	return same, nil
}
