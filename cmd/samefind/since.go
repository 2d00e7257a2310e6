package main

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/samefind/samefind/report"
)

type sinceCommand struct {
	pullRequestFlags
	Publisher string `required:"" placeholder:"NAME" help:"Whose reviews to look for: the producer, unless publish was given a name."`
	History   string `placeholder:"FILE" help:"Write the pull request's history to this file, for prompt and review."`
	formatFlag
}

func (c *sinceCommand) Run(ctx context.Context, con *console) error {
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
	if err := saveHistory(c.History, pending.History); err != nil {
		return err
	}
	r := pending.Range
	if c.Format == report.JSON {
		return json.NewEncoder(con.stdout).Encode(r)
	}
	_, err = fmt.Fprintf(con.stdout, "%s %s..%s (%s)\n", r.Extent, r.From, r.To, r.Reason)
	return err
}
