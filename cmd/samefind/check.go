package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/samefind/samefind"
	"github.com/samefind/samefind/diff"
	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/policy"
	"github.com/samefind/samefind/report"
)

type checkCommand struct {
	gatedRuns
	Base        *string       `placeholder:"REV" help:"Read the policy and the baseline from this revision, such as a pull request's base branch, and follow the change since."`
	Against     []string      `placeholder:"RUN" sep:"none" help:"A run of the base. What it found is not new, so no baseline is needed."`
	FailOnStale bool          `help:"Close the gate if a linter no longer reports one of its entries in the baseline."`
	History     *string       `placeholder:"FILE" help:"Keep earlier findings in this file, so that one which a model skips still counts."`
	Format      report.Format `enum:"text,json,sarif,github-sarif,codequality,markdown" default:"text" help:"Output: text, json, sarif, github-sarif, codequality or markdown."`
	Output      string        `placeholder:"FILE" help:"Write to this file, not to standard output."`
	runFlags
	judgeFlags
}

func (c *checkCommand) Run(ctx context.Context, con *console) error {
	w, err := openRepo(ctx, c.Repo)
	if err != nil {
		_, clearErr := c.clearOutput(".")
		return errors.Join(err, clearErr)
	}
	defer w.Close()
	output, err := c.clearOutput(w.Root)
	if err != nil {
		return err
	}
	// The history is saved first, since printing ends the process if a pipe is closed.
	result, err := c.check(ctx, con, w)
	if err != nil {
		return err
	}
	err = c.write(con, output, result)
	switch {
	case len(result.Incomplete) > 0:
		return fmt.Errorf("%s: %w (%s), so it cannot pass: run it again",
			c.names(), policy.ErrIncomplete, strings.Join(result.Incomplete, "; "))
	case err == nil && !result.Passed:
		return errGateClosed
	}
	return err
}

// check holds the run to the gate, and updates the history if one is kept.
func (c *checkCommand) check(ctx context.Context, con *console, w *workspace) (none policy.Result, err error) {
	history, err := historyName(c.History)
	if err != nil {
		return none, err
	}
	opts, err := c.options(ctx, w)
	if err != nil {
		return none, err
	}
	if err := c.setJudge(ctx, con, w); err != nil {
		return none, err
	}
	review, err := c.review(con, w)
	if err != nil {
		return none, err
	}
	if err := w.requireReviewed(ctx, review.Runs); err != nil {
		return none, fmt.Errorf("%s: %w", c.names(), err)
	}
	if opts.Gate.Against, err = c.against(ctx, con, w); err != nil {
		return none, err
	}
	var file *lockedFile
	if history != "" {
		if file, err = w.lockFile(ctx, history); err != nil {
			return none, err
		}
		defer file.unlock()
		if opts.History, err = parseFile(con, history, evolution.ParseHistory); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return none, err
		}
	}
	checked, err := w.Check(ctx, review, opts)
	con.warn(checked.JudgeFailure)
	if err == nil && file != nil && len(checked.Incomplete) == 0 {
		err = saveHistory(file.name, checked.History)
	}
	return checked.Result, err
}

// against returns the base's review, if one is given. If nothing says which commit that
// is of, the clone's branches do.
func (c *checkCommand) against(ctx context.Context, con *console, w *workspace) (*finding.Review, error) {
	if c.Against == nil {
		return nil, nil
	}
	review, err := con.readReviews(c.Against, w)
	if err != nil || c.Base != nil || slices.ContainsFunc(review.Runs, hasHead) {
		return &review, err
	}
	base, err := w.defaultBase(ctx)
	if review.Runs[0].Head = base; base != "" {
		fmt.Fprintf(con.stderr, "samefind: the base's run is taken to be of %.12s: if it is of another commit, give --base\n", base)
	}
	return &review, err
}

func (c *checkCommand) options(ctx context.Context, w *workspace) (opts samefind.CheckOptions, err error) {
	opts.Scope.To, opts.Gate.FailOnStale = samefind.WorkTree, c.FailOnStale
	if c.Base == nil {
		return opts, nil
	}
	tip, fork, err := w.base(ctx, *c.Base)
	if opts.Gate.Rev, opts.Scope.Base = tip, cmp.Or(fork, tip); fork == "" || c.History == nil {
		return opts, err
	}
	// The diff shows which earlier findings were reverted out of the change.
	patch, err := w.repo.Diff(ctx, opts.Gate.Rev, "")
	if err == nil {
		opts.Scope.Diff, err = diff.Parse(patch)
	}
	return opts, err
}

// clearOutput returns the zero value for standard output.
func (c *checkCommand) clearOutput(workTree string) (outputFile, error) {
	if c.Output == "" || c.Output == "-" {
		return outputFile{}, nil
	}
	isOutput := func(name string) bool { return sameFile(c.Output, name) }
	if slices.ContainsFunc(slices.Concat(c.Runs, c.Against), isOutput) || c.History != nil && isOutput(*c.History) {
		return outputFile{}, fmt.Errorf("--output would replace %s, which is also read: name another file", c.Output)
	}
	return clearOutput(c.Output, workTree)
}

func (c *checkCommand) write(con *console, output outputFile, result policy.Result) error {
	if output.name == "" {
		return report.WriteCheck(con.stdout, c.Format, result)
	}
	var out bytes.Buffer
	if err := report.WriteCheck(&out, c.Format, result); err != nil {
		return err
	}
	if err := output.write(out.Bytes()); err != nil {
		return err
	}
	// A job's log should say why it failed.
	return report.WriteCheck(con.stderr, report.Text, result)
}
