package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"github.com/samefind/samefind"
	"github.com/samefind/samefind/diff"
	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/policy"
	"github.com/samefind/samefind/provider/git"
	"github.com/samefind/samefind/report"
)

type checkCommand struct {
	Input   string        `arg:"" name:"run" help:"The findings: a run file or a linter's output; - for standard input."`
	Repo    string        `placeholder:"DIR" help:"The repository, whose work tree is the reviewed code. The default is the current one."`
	Base    *string       `placeholder:"REV" help:"Read the policy and the baseline from this revision, such as a pull request's base branch."`
	History *string       `placeholder:"FILE" help:"Keep earlier findings in this file, so that one which a model skips still counts."`
	Format  report.Format `enum:"text,json,sarif,github-sarif,codequality,markdown" default:"text" help:"Output: text, json, sarif, github-sarif, codequality or markdown."`
	Output  string        `placeholder:"FILE" help:"Write to this file, not to standard output."`
	runFlags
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
			displayName(c.Input), policy.ErrIncomplete, strings.Join(result.Incomplete, "; "))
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
	review, err := con.readReview(c.Input, w)
	if err != nil {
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
	if err == nil && file != nil && len(checked.Incomplete) == 0 {
		err = saveHistory(file.name, checked.History)
	}
	return checked.Result, err
}

func (c *checkCommand) options(ctx context.Context, w *workspace) (opts samefind.CheckOptions, err error) {
	opts.Scope.To = samefind.WorkTree
	if c.Base == nil {
		return opts, nil
	}
	// An unset variable in a job must not let a change bring its own gate.
	if *c.Base == "" {
		return opts, errors.New("--base is empty: name a revision, or leave the flag out")
	}
	if opts.Gate.Rev, err = w.resolve(ctx, "--base", *c.Base); err != nil {
		return opts, err
	}
	opts.Scope.Base, err = w.repo.MergeBase(ctx, opts.Gate.Rev, "HEAD")
	if errors.Is(err, git.ErrNoMergeBase) || errors.Is(err, git.ErrUnknownRevision) {
		opts.Scope.Base = opts.Gate.Rev // the best that a shallow clone has
		return opts, nil
	}
	if err != nil || c.History == nil {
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
	if sameFile(c.Output, c.Input) || c.History != nil && sameFile(c.Output, *c.History) {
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
