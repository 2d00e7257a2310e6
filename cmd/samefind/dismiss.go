package main

import (
	"context"
	"fmt"
	"strings"

	"github.com/samefind/samefind/evolution"
)

type dismissCommand struct {
	IDs     []string `arg:"" name:"id" help:"The findings that need no fix, as check names them."`
	History string   `required:"" placeholder:"FILE" help:"The history that check keeps."`
	By      string   `default:"a person" placeholder:"NAME" help:"Who decided it. Check first that they may."`
	Reason  string   `placeholder:"TEXT" help:"Why they need no fix."`
	Repo    string   `placeholder:"DIR" help:"The repository. The default is the current one."`
}

func (c *dismissCommand) Run(ctx context.Context, con *console) error {
	name, err := historyName(&c.History)
	if err != nil {
		return err
	}
	w, err := openRepo(ctx, c.Repo)
	if err != nil {
		return err
	}
	defer w.Close()
	file, err := w.lockFile(ctx, name)
	if err != nil {
		return err
	}
	defer file.unlock()
	history, err := parseFile(con, name, evolution.ParseHistory)
	if err != nil {
		return err
	}
	for _, id := range c.IDs {
		if history, err = history.Dismiss(id, c.By, c.Reason); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	if err := saveHistory(file.name, history); err != nil {
		return err
	}
	_, err = fmt.Fprintf(con.stdout, "Dismissed from the next check on: %s\n", strings.Join(c.IDs, ", "))
	return err
}
