package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/samefind/samefind/internal/secret"
	"github.com/samefind/samefind/report"
	"github.com/samefind/samefind/review"
)

type reviewCommand struct {
	Diff string `arg:"" help:"The change, as a unified diff; - for standard input."`
	modelFlags
	requestFlags
	Producer string        `placeholder:"NAME" help:"The run's producer; keep it the same across pushes. The default is the vendor or the program."`
	Timeout  time.Duration `default:"10m" help:"How long to wait for the model, retries included."`
}

func (c *reviewCommand) Run(ctx context.Context, con *console) error {
	model, name, err := c.open(ctx, con.getenv, c.Timeout)
	if err != nil {
		return err
	}
	request, err := c.request(con, c.Diff)
	if err != nil {
		return err
	}
	request.Producer = cmp.Or(c.Producer, name)

	ctx, cancel := context.WithTimeout(ctx, c.Timeout)
	defer cancel()
	// A failed review is written too, so that whatever reads it fails closed.
	reviewed, err := review.Ask(ctx, model, request)
	reviewed = secret.Review(reviewed, request.Diff)
	if err := report.WriteReview(con.stdout, reviewed); err != nil {
		return err
	}
	con.nameUnread("the answer", reviewed.Runs[0])
	switch run := reviewed.Runs[0]; {
	case errors.Is(err, context.DeadlineExceeded):
		return fmt.Errorf("the model did not answer in %s: raise --timeout", c.Timeout)
	case run.Incomplete != "":
		return fmt.Errorf("the review is incomplete: %s", run.Incomplete)
	}
	return nil
}
