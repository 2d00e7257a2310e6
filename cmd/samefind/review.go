package main

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"time"

	"github.com/samefind/samefind/diff"
	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/internal/reviewable"
	"github.com/samefind/samefind/internal/secret"
	"github.com/samefind/samefind/internal/text"
	"github.com/samefind/samefind/report"
	"github.com/samefind/samefind/review"
)

type schemaCommand struct{}

func (*schemaCommand) Run(con *console) error {
	var schema bytes.Buffer
	if err := json.Indent(&schema, review.Schema(nil), "", "  "); err != nil {
		return err
	}
	_, err := fmt.Fprintln(con.stdout, schema.String())
	return err
}

// requestFlags say what a model is asked.
type requestFlags struct {
	Head     string  `placeholder:"ID" help:"The full ID of the commit that the diff leads to."`
	History  *string `placeholder:"FILE" help:"Show the model the open findings in this file, which check --history keeps. Needs --head."`
	Guidance string  `placeholder:"FILE" help:"Add this file to the instructions."`
}

func (f requestFlags) request(con *console, diffFile string) (review.Request, error) {
	request := review.Request{Head: f.Head}
	historyFile, err := historyName(f.History)
	if err != nil {
		return request, err
	}
	if historyFile != "" {
		if f.Head == "" {
			return request, errors.New("--history needs --head, which the model's evidence must name")
		}
		history, err := parseFile(con, historyFile, evolution.ParseHistory)
		if err != nil && !errors.Is(err, fs.ErrNotExist) { // A first review has none.
			return request, err
		}
		request.Open = history.Open()
	}
	if f.Guidance != "" {
		guidance, err := parseFile(con, f.Guidance, text.Decode)
		if err != nil {
			return request, err
		}
		request.Guidance = strings.ReplaceAll(string(guidance), "\r\n", "\n")
	}
	if diffFile != "" {
		request.Diff, err = parseFile(con, diffFile, diff.Parse)
	}
	return request, err
}

type promptCommand struct {
	Diff string `arg:"" optional:"" help:"The change, as a unified diff; - for standard input. Without it, the rest of the prompt is printed."`
	requestFlags
}

func (c *promptCommand) Run(con *console) error {
	request, err := c.request(con, c.Diff)
	if err != nil {
		return err
	}
	if c.Diff != "" { // Nothing would mark the answer to this prompt as incomplete.
		if err := reviewable.Check(request.Diff); err != nil {
			return fmt.Errorf("%s: %w", c.Diff, err)
		}
	}
	prompt := request.Prompt()
	_, err = fmt.Fprintf(con.stdout, "%s\n\n%s\n", prompt.System, prompt.User)
	return err
}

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
