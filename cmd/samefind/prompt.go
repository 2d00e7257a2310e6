package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"github.com/samefind/samefind/diff"
	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/internal/reviewable"
	"github.com/samefind/samefind/internal/text"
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
