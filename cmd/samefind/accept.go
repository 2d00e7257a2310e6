package main

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/samefind/samefind"
	"github.com/samefind/samefind/baseline"
	"github.com/samefind/samefind/evolution"
)

type acceptCommand struct {
	IDs       []string      `arg:"" optional:"" name:"id" help:"The findings to accept. With none, all that are dismissed."`
	Reason    string        `placeholder:"TEXT" help:"Why they are accepted. A dismissed finding keeps its own reason unless one is given."`
	Expires   baseline.Date `placeholder:"DATE" help:"The last day on which they are, as in 2030-12-31."`
	Input     string        `name:"run" placeholder:"FILE" help:"Take them from this run, with the IDs that check gives it; - for standard input."`
	History   *string       `placeholder:"FILE" help:"Take them from this history, as check or since saved it."`
	Publisher string        `placeholder:"NAME" help:"Take them from this publisher's comments on a pull request."`
	pullRequestFlags
	formatFlag
	runFlags
}

func (c *acceptCommand) Run(ctx context.Context, con *console) error {
	w, err := openRepo(ctx, c.Repo)
	if err != nil {
		return err
	}
	defer w.Close()
	history, err := c.findings(ctx, con, w)
	if err != nil {
		return err
	}
	file, err := w.lockFile(ctx, filepath.Join(w.Root, samefind.BaselinePath))
	if err != nil {
		return err
	}
	defer file.unlock()
	update, err := w.Accept(ctx, history, samefind.AcceptOptions{IDs: c.IDs, Terms: baseline.Terms{Reason: c.Reason, Expires: c.Expires}})
	if err != nil {
		return err
	}
	if err := saveBaseline(file.name, update); err != nil {
		return err
	}
	return printUpdate(con.stdout, c.Format, update)
}

// findings returns the history that the IDs are from.
func (c *acceptCommand) findings(ctx context.Context, con *console, w *workspace) (history evolution.History, err error) {
	name, err := historyName(c.History)
	switch {
	case err != nil:
		return history, err
	case (c.Publisher == "") == (c.Input == "" && name == ""):
		return history, errors.New("say where the findings are: give --run or --history, or else --publisher and the pull request")
	case c.Publisher != "":
		forge, _, err := c.open(con)
		if err != nil {
			return history, err
		}
		pending, err := w.SinceLastReview(ctx, forge, c.Publisher)
		if err == nil && len(pending.History.Findings) == 0 {
			err = fmt.Errorf("%q has no findings on this pull request: give the name in the heading of its summary", c.Publisher)
		}
		return pending.History, err
	case name != "":
		if history, err = parseFile(con, name, evolution.ParseHistory); err != nil || c.Input == "" {
			return history, err
		}
	case len(c.IDs) == 0:
		return history, errors.New("no IDs: name the findings, or accept a whole run with \"samefind baseline --accept\"")
	}
	review, err := con.readReview(c.Input, w)
	if err != nil {
		return history, err
	}
	tracked, err := w.Track(ctx, history, review, samefind.Scope{To: samefind.WorkTree})
	return tracked.History, err
}
