package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"

	"github.com/samefind/samefind"
	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/lazy"
	"github.com/samefind/samefind/provider/git"
	"github.com/samefind/samefind/report"
)

var objectID = lazy.Regexp(`^([0-9a-f]{40}|[0-9a-f]{64})$`)

type compareCommand struct {
	Before  string `arg:"" help:"The earlier run: a run file or a linter's output; - for standard input."`
	After   string `arg:"" help:"The later run."`
	Repo    string `placeholder:"DIR" help:"The repository. With no repository and no revision, no code is read."`
	From    string `placeholder:"REV" help:"The revision of the earlier run. The default is its head."`
	To      string `placeholder:"REV" help:"The revision of the later run. The default is its head, or else the work tree."`
	Base    string `placeholder:"REV" help:"The revision that findings on the old side of a diff are about."`
	Explain bool   `help:"Show each finding's nearest candidates, and what each clue added to their scores."`
	formatFlag
	runFlags
	judgeFlags
}

func (c *compareCommand) Run(ctx context.Context, con *console) error {
	w, err := openIf(ctx, cmp.Or(c.Repo, c.From, c.To, c.Base) != "", c.Repo)
	if err != nil {
		return err
	}
	defer w.Close()
	if err := c.setJudge(ctx, con, w); err != nil {
		return err
	}
	scope, err := c.scope(ctx, con, w)
	if err != nil {
		return err
	}

	var (
		before    finding.Run
		beforeErr error
		reading   sync.WaitGroup
	)
	reading.Go(func() { before, beforeErr = con.readRun(c.Before, w) })
	after, afterErr := con.readRun(c.After, w)
	reading.Wait()
	if err := errors.Join(beforeErr, afterErr); err != nil {
		return err
	}
	before.Head, after.Head = cmp.Or(before.Head, scope.From), cmp.Or(after.Head, scope.To)
	dropInput(before, after)

	listing, err := c.compare(ctx, w, before, after, scope)
	if err != nil {
		return err
	}
	con.warn(listing.Rest.JudgeFailure)
	return report.WriteListing(con.stdout, c.Format, listing)
}

func (c *compareCommand) compare(ctx context.Context, w *workspace, before, after finding.Run, scope samefind.Scope) (evolution.Listing, error) {
	if !c.Explain {
		return w.List(ctx, before, after, scope)
	}
	result, err := w.Explain(ctx, before, after, scope)
	return result.List(), err
}

func (c *compareCommand) scope(ctx context.Context, con *console, w *workspace) (samefind.Scope, error) {
	from, fromErr := w.resolve(ctx, "--from", c.From)
	// A whole ID is no slip of the keyboard, but a commit lost to a force-push.
	if errors.Is(fromErr, git.ErrUnknownRevision) && objectID().MatchString(c.From) {
		fmt.Fprintf(con.stderr, "samefind: the repository does not have %s, so the earlier findings are matched without their code\n", c.From)
		from, fromErr = c.From, nil
	}
	to, toErr := w.resolve(ctx, "--to", c.To)
	base, baseErr := w.resolve(ctx, "--base", c.Base)
	return samefind.Scope{From: from, To: to, Base: base}, cmp.Or(fromErr, toErr, baseErr)
}
