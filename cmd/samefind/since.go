package main

import (
	"context"
	"fmt"

	"github.com/samefind/samefind/report"
)

type sinceCommand struct {
	pullRequestFlags
	Publisher string  `required:"" placeholder:"NAME" help:"Whose reviews to look for: the producer, unless publish was given a name."`
	History   *string `placeholder:"FILE" help:"Write the pull request's history to this file, for prompt and review."`
	formatFlag
}

func (c *sinceCommand) Run(ctx context.Context, con *console) error {
	history, err := historyName(c.History)
	if err != nil {
		return err
	}
	forge, _, err := c.open(con)
	if err != nil {
		return err
	}
	w, err := c.workspace(ctx)
	if err != nil {
		return err
	}
	defer w.Close()
	pending, err := w.SinceLastReview(ctx, forge, c.Publisher)
	if err != nil {
		return err
	}
	if history != "" {
		file, err := w.lockFile(ctx, history)
		if err != nil {
			return err
		}
		defer file.unlock()
		if err := saveHistory(file.name, pending.History); err != nil {
			return err
		}
	}
	r := pending.Range
	if c.Format == report.JSON {
		return printJSON(con.stdout, r)
	}
	_, err = fmt.Fprintf(con.stdout, "%s %s..%s (%s)\n", r.Extent, r.From, r.To, r.Reason)
	return err
}
