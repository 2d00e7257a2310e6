package main

import (
	"context"
	"fmt"
	"io"

	"github.com/samefind/samefind"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/publish"
	"github.com/samefind/samefind/report"
	"github.com/samefind/samefind/thread"
)

type sinceCommand struct {
	pullRequestFlags
	Publisher string  `required:"" placeholder:"NAME" help:"Whose reviews to look for: the producer, unless publish was given a name."`
	History   *string `placeholder:"FILE" help:"Write the pull request's history to this file, for prompt and review."`
	Diff      bool    `help:"Print the diff that is left to review."`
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
	return c.print(con, pending)
}

func (c *sinceCommand) print(con *console, pending samefind.Pending) (err error) {
	var patch *string
	if c.Diff {
		if pending.Diff == nil {
			return publish.ErrNoWholeDiff
		}
		patch = new(string(pending.Diff.Bytes()))
	}
	switch r := pending.Range; {
	case c.Format == report.JSON:
		return printJSON(con.stdout, struct {
			thread.Range
			Diff     *string                    `json:"diff,omitempty"`
			Covered  []finding.Location         `json:"covered"`
			Feedback map[string]thread.Feedback `json:"feedback"`
		}{r, patch, pending.Diff.Coverage(), pending.Feedback})
	case c.Diff:
		_, err = io.WriteString(con.stdout, *patch)
	default:
		_, err = fmt.Fprintf(con.stdout, "%s %s..%s (%s)\n", r.Extent, r.From, r.To, r.Reason)
	}
	return err
}
