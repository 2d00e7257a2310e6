package main

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/samefind/samefind"
	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/text"
	"github.com/samefind/samefind/report"
	"github.com/samefind/samefind/thread"
)

type publishCommand struct {
	Runs []string `arg:"" name:"run" help:"The runs of one head: run files or linters' output; - for standard input."`
	pullRequestFlags
	Head        string `placeholder:"COMMIT" help:"The commit that was reviewed, for runs that do not say. The default is the checkout, which must be the pull request's head or its merge commit."`
	Publisher   string `placeholder:"NAME" help:"The name that tells our comments from another bot's. The default is the producer."`
	Budget      int    `placeholder:"N" help:"The most threads to keep open. The summary has the other findings."`
	MinSeverity string `default:"info" enum:"info,low,medium,high,blocker" help:"The least severity that gets a thread: ${enum}."`
	SummaryMode bool   `help:"Post one review and a check, and no threads."`
	DryRun      bool   `help:"Print the writes and make none."`
	formatFlag
	runFlags
	judgeFlags
}

func (c *publishCommand) Run(ctx context.Context, con *console) error {
	if c.Budget < 0 {
		return errors.New("--budget is negative: give a number of threads, or leave it out for no limit")
	}
	forge, jobHead, err := c.open(con)
	if err != nil {
		return err
	}
	w, err := c.workspace(ctx)
	if err != nil {
		return err
	}
	defer w.Close()
	if err := c.setJudge(ctx, con, w); err != nil {
		return err
	}
	review, err := con.readReviews(c.Runs, w)
	if err != nil {
		return err
	}
	if err := c.setHead(ctx, review.Runs, w, forge, jobHead); err != nil {
		return err
	}

	published, err := w.Publish(ctx, forge, review, samefind.PublishOptions{
		Publisher: c.Publisher,
		Planner:   thread.Planner{Budget: c.Budget, Floor: finding.ParseSeverity(c.MinSeverity), SummaryMode: c.SummaryMode},
		DryRun:    c.DryRun,
	})
	con.warn(published.Result.JudgeFailure)
	if !c.DryRun {
		for _, write := range published.Writes {
			fmt.Fprintln(con.stderr, "samefind:", describeWrite(write))
		}
	}
	readOnly := errors.Is(err, samefind.ErrReadOnly)
	if readOnly {
		fmt.Fprintln(con.stderr, "samefind: not published:", text.Terminal(err.Error()))
	} else if err != nil {
		return err
	}
	if published.Stale {
		fmt.Fprintf(con.stderr, "samefind: not published: the review is of %.12s, and the pull request is at %.12s\n", published.Result.Head, published.PullRequest.Head)
	}
	err = c.print(con, published, readOnly)
	switch gate := published.Gate; {
	case len(gate.Incomplete) > 0:
		return fmt.Errorf("the review is incomplete, so it cannot pass: %s", strings.Join(gate.Incomplete, "; "))
	case err == nil && !gate.Passed:
		return errGateClosed
	}
	return err
}

func (c *publishCommand) print(con *console, published samefind.Publication, readOnly bool) error {
	switch {
	case c.Format == report.JSON:
		return c.printJSON(con, published, readOnly)
	case !c.DryRun:
		return report.WriteCheck(con.stdout, c.Format, published.Gate)
	}
	var list strings.Builder
	for _, write := range published.Writes {
		fmt.Fprintln(&list, describeWrite(write))
	}
	_, err := fmt.Fprint(con.stdout, cmp.Or(list.String(), "Nothing to write.\n"))
	return err
}

// printJSON prints the keys that check does, and those about the pull request.
func (c *publishCommand) printJSON(con *console, published samefind.Publication, readOnly bool) error {
	var gate bytes.Buffer
	if err := report.WriteCheck(&gate, report.JSON, published.Gate); err != nil {
		return err
	}
	var keys map[string]json.RawMessage
	if err := json.Unmarshal(gate.Bytes(), &keys); err != nil {
		return err
	}
	all := map[string]any{
		"head": published.Result.Head, "dry_run": c.DryRun, "stale": published.Stale, "read_only": readOnly,
		"writes": append([]thread.Write{}, published.Writes...), "threads": published.Threads,
		"counts": append([]evolution.Tally{}, published.Result.History.Tally()...),
	}
	for key, value := range keys {
		all[key] = value
	}
	return printJSON(con.stdout, all)
}

func describeWrite(w thread.Write) string {
	return fmt.Sprintf("%-12s %s", w.Action, text.Terminal(w.Why))
}
