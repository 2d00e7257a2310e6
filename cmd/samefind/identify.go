package main

import (
	"cmp"
	"context"

	"github.com/samefind/samefind"
	"github.com/samefind/samefind/diff"
	"github.com/samefind/samefind/provider/source"
	"github.com/samefind/samefind/report"
)

// formatFlag is the choice of output for results that are text or JSON.
type formatFlag struct {
	Format report.Format `enum:"text,json" default:"text" help:"Output: text or json."`
}

type identifyCommand struct {
	File string `arg:"" name:"run" help:"A run file or a linter's output; - for standard input."`
	Repo string `placeholder:"DIR" help:"The repository. The default is the current directory's."`
	Rev  string `placeholder:"REV" xor:"code" help:"Read the code at this revision, not in the work tree."`
	Diff string `placeholder:"FILE" xor:"code,base" help:"Read the code from this diff alone."`
	Base string `placeholder:"REV" xor:"base" help:"The revision that findings on the old side of a diff are about."`
	formatFlag
	runFlags
}

func (c *identifyCommand) Run(ctx context.Context, con *console) error {
	w, err := openIf(ctx, c.Diff == "", c.Repo)
	if err != nil {
		return err
	}
	defer w.Close()
	scope, err := c.scope(ctx, con, w)
	if err != nil {
		return err
	}
	run, err := con.readRun(c.File, w)
	if err != nil {
		return err
	}
	dropInput(run)
	identities, err := w.Identify(ctx, run, scope)
	if err != nil {
		return err
	}
	return report.WriteIdentities(con.stdout, c.Format, identities)
}

// scope says where the code is. If it is in a diff, that becomes w's Source.
func (c *identifyCommand) scope(ctx context.Context, con *console, w *workspace) (samefind.Scope, error) {
	if c.Diff != "" {
		const oldSide = "old"
		d, err := parseFile(con, c.Diff, diff.Parse)
		w.Source = source.Diff{Diff: d, From: oldSide}
		return samefind.Scope{To: samefind.WorkTree, Base: oldSide}, err
	}
	rev, revErr := w.resolve(ctx, "--rev", c.Rev)
	base, baseErr := w.resolve(ctx, "--base", c.Base)
	return samefind.Scope{To: cmp.Or(rev, samefind.WorkTree), Base: base}, cmp.Or(revErr, baseErr)
}
