package main

import (
	"context"

	"github.com/samefind/samefind"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/report"
)

type stabilityCommand struct {
	Files []string `arg:"" name:"run" help:"Two or more runs on one head, in the order in which they were made."`
	Repo  string   `placeholder:"DIR" help:"The repository. With no repository and no revision, no code is read."`
	Rev   string   `placeholder:"REV" help:"The revision of the runs. The default is their head, or else the work tree."`
	formatFlag
	runFlags
}

func (c *stabilityCommand) Run(ctx context.Context, con *console) error {
	w, err := openIf(ctx, c.Repo != "" || c.Rev != "", c.Repo)
	if err != nil {
		return err
	}
	defer w.Close()
	rev, err := w.resolve(ctx, "--rev", c.Rev)
	if err != nil {
		return err
	}
	runs := make([]finding.Run, len(c.Files))
	for i, name := range c.Files {
		if runs[i], err = con.readRun(name, w); err != nil {
			return err
		}
	}
	producers, err := w.Stability(ctx, runs, samefind.Scope{To: rev})
	if err != nil {
		return err
	}
	return report.WriteStability(con.stdout, c.Format, producers)
}
