package pipeline

import (
	"context"
	"fmt"

	"github.com/samefind/samefind/baseline"
	"github.com/samefind/samefind/evolution"
)

// consult has the judge settle what is in doubt: in the step's own comparison, and in
// those of its review with any baselines.
func (p Pipeline) consult(ctx context.Context, s *step, baselines ...baseline.Baseline) error {
	if p.Judge == nil {
		return nil
	}
	facts, err := p.facts(ctx, s)
	if err != nil {
		return err
	}
	reported, err := p.Reader.AsReported(ctx, s.history.Open(), s.to)
	if err != nil {
		return err
	}
	var accepted []evolution.History
	for _, b := range baselines {
		accepted = append(accepted, b.History())
	}
	q := s.Questions(facts, reported, accepted...)
	asked := len(q.Doubts) + len(q.Absences)
	if asked == 0 {
		return nil
	}

	answers, err := p.Judge(ctx, q)
	switch missing := asked - answered(answers.Same, len(q.Doubts)) - answered(answers.Fixed, len(q.Absences)); {
	case ctx.Err() != nil:
		return ctx.Err()
	case err != nil:
		s.judgeFailure = "the judge failed, so the offline result stands: " + err.Error()
		return nil
	case missing > 0:
		s.judgeFailure = fmt.Sprintf("the judge left %d of %d questions unanswered, so the offline result stands for those", missing, asked)
	}
	s.Comparison = s.Judged(q, answers)
	return nil
}

// answered counts the answers to the first n questions.
func answered[T any](answers map[int]T, n int) (count int) {
	for i := range n {
		if _, ok := answers[i]; ok {
			count++
		}
	}
	return count
}
