package main

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"time"

	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/internal/text"
	"github.com/samefind/samefind/review"
)

// judgeFlags name a model that settles what the matcher leaves in doubt.
type judgeFlags struct {
	Judge        *string       `group:"Judge" placeholder:"PROGRAM" help:"A command-line model that settles what is in doubt, in one call. It gets the prompt on standard input."`
	JudgeArg     []string      `group:"Judge" placeholder:"TEXT" sep:"none" help:"An argument for that program. Repeat it for more, and write --judge-arg=-p for one that starts with a dash."`
	JudgeVendor  string        `group:"Judge" placeholder:"NAME" help:"In place of a program: openai, anthropic or gemini, with the key that review takes."`
	JudgeModel   string        `group:"Judge" placeholder:"ID" help:"The vendor's ID for the model."`
	JudgeBaseURL *string       `group:"Judge" placeholder:"URL" help:"Another server with the vendor's API. It gets the key in SAMEFIND_MODEL_KEY, never the vendor's."`
	JudgeTimeout time.Duration `group:"Judge" default:"5m" help:"How long to wait for the judge."`
}

// setJudge gives a workspace the judge that the flags name, if they name one.
func (f judgeFlags) setJudge(ctx context.Context, con *console, w *workspace) error {
	flags := modelFlags{Vendor: f.JudgeVendor, Model: f.JudgeModel, BaseURL: f.JudgeBaseURL}
	remote := flags.Vendor != "" || flags.Model != "" || flags.BaseURL != nil
	switch {
	case f.Judge == nil && f.JudgeArg == nil && !remote:
		return nil
	case f.Judge != nil && *f.Judge != "" && !remote:
		// It may be many reviews until there is a question, and a slip shows.
		if _, err := exec.LookPath(*f.Judge); err != nil {
			return fmt.Errorf("--judge: %w: name one program, and give each argument with --judge-arg", err)
		}
		flags.Program = append([]string{*f.Judge}, f.JudgeArg...)
	case f.Judge != nil || f.JudgeArg != nil || flags.Vendor == "" || flags.Model == "":
		return errors.New("name one judge: give --judge PROGRAM, or else --judge-vendor and --judge-model")
	}
	model, _, err := flags.open(ctx, con.getenv, f.JudgeTimeout)
	if errors.Is(err, errNoKey) {
		// A fork's job has no secrets, and still needs its verdict.
		w.Judge = func(context.Context, evolution.Questions) (evolution.Answers, error) { return evolution.Answers{}, err }
		return nil
	} else if err != nil {
		return fmt.Errorf("the judge: %w", err)
	}
	w.Judge = func(ctx context.Context, q evolution.Questions) (evolution.Answers, error) {
		ctx, cancel := context.WithTimeout(ctx, f.JudgeTimeout)
		defer cancel()
		return review.Judge(model)(ctx, q)
	}
	return nil
}

// warn reports a judge's failure, if there was one.
func (c *console) warn(failure string) {
	if failure != "" {
		fmt.Fprintln(c.stderr, "samefind:", text.Terminal(failure))
	}
}
