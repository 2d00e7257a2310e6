package review_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/samefind/samefind"
	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/provider"
	"github.com/samefind/samefind/provider/providertest"
	"github.com/samefind/samefind/review"
)

// doubts returns pairs of which the later are the likelier.
func doubts(n int) []evolution.Doubt {
	pairs := make([]evolution.Doubt, n)
	for i := range pairs {
		pairs[i] = evolution.Doubt{
			Earlier: finding.Finding{Title: fmt.Sprint("earlier ", i)},
			Current: finding.Finding{Title: fmt.Sprint("current ", i), Body: strings.Repeat("long ", 1000)},
			Score:   float64(i),
		}
	}
	return pairs
}

func TestJudge(t *testing.T) {
	for _, test := range []struct {
		reason, verdicts string
		want             []bool
	}{
		{"order does not matter", `{"pair": 2, "same": true}, {"pair": 1, "same": false}`, []bool{false, true}},
		{"a pair left out stays apart", `{"pair": 1, "same": true}`, []bool{true, false}},
		{"only asked pairs count", `{"pair": 0, "same": true}, {"pair": 3, "same": true}`, []bool{false, false}},
		{"a contradiction is a no", `{"pair": 1, "same": false}, {"pair": 1, "same": true}`, []bool{false, false}},
	} {
		model := providertest.NewModel("```json\n{\"verdicts\": [" + test.verdicts + "]}\n```")
		same, err := review.Judge(model)(t.Context(), doubts(2))
		require.NoError(t, err, test.reason)
		assert.Equal(t, test.want, same, test.reason)
	}
}

func TestJudgeThatFailsDecidesNothing(t *testing.T) {
	const yes = `{"verdicts": [{"pair": 1, "same": true}]}`
	for reason, answers := range map[string][]provider.Answer{
		"an error":   nil,
		"a refusal":  {{Text: "I can't help with that."}},
		"unfinished": {{Text: yes, Incomplete: "out of tokens"}},
		"cut off":    {{Text: yes[:len(yes)-2]}},
		"mistyped":   {{Text: `{"verdicts": [{"pair": 1, "same": "maybe"}]}`}},
	} {
		same, err := review.Judge(&providertest.Model{Answers: answers})(t.Context(), doubts(1))
		assert.Error(t, err, reason)
		assert.Nil(t, same, reason)
	}
}

func TestJudgeMakesOneBoundedCall(t *testing.T) {
	model := providertest.NewModel(`{"verdicts": [{"pair": 1, "same": true}, {"pair": 2, "same": true}]}`)
	_, err := review.Judge(model)(t.Context(), nil)
	require.NoError(t, err)
	same, err := review.Judge(model)(t.Context(), doubts(100+1))
	require.NoError(t, err)
	assert.Equal(t, []bool{false, true}, same[:2], "the least likely pair was not asked about")

	require.Len(t, model.Prompts(), 1)
	prompt := model.Prompts()[0]
	assertPortable(t, prompt.Schema)
	assert.Contains(t, prompt.User, `"earlier 1"`)
	assert.NotContains(t, prompt.User, `"earlier 0"`)
	assert.Less(t, len(prompt.User), 100*2000)
}

func TestJudgeInATracker(t *testing.T) {
	earlier := strings.Fields("discount coupon invoice basket rounding currency refund voucher ledger receipt shipping balance")
	later := strings.Fields("socket thread buffer kernel packet cursor widget render canvas pixel shader texture")
	compare := func(shared int, model provider.Model) evolution.Result {
		run := func(words ...string) finding.Run {
			return finding.Run{Findings: []finding.Finding{{Location: finding.Location{Path: "cart.py"}, Title: strings.Join(words, " ")}}}
		}
		var tracker samefind.Tracker
		if model != nil {
			tracker.Judge = review.Judge(model)
		}
		result, err := tracker.Compare(t.Context(), run(earlier...), run(slices.Concat(earlier[:shared], later[shared:])...), samefind.Scope{})
		require.NoError(t, err)
		return result
	}

	// Somewhere between no shared word and all of them, the matcher is unsure.
	for shared := range earlier {
		offline := compare(shared, nil)
		if len(offline.Unsure) == 0 {
			continue
		}
		judged := compare(shared, providertest.NewModel(`{"verdicts": [{"pair": 1, "same": true}]}`))
		require.Len(t, judged.Entries, 1)
		assert.Equal(t, evolution.Persisting, judged.Entries[0].Status)
		assert.Equal(t, offline.Entries, compare(shared, providertest.NewModel("I can't help with that.")).Entries)
		return
	}
	t.Fatal("the matcher was never unsure")
}
