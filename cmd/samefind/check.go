package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/samefind/samefind"
	"github.com/samefind/samefind/diff"
	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/policy"
	"github.com/samefind/samefind/provider/git"
	"github.com/samefind/samefind/report"
)

type checkCommand struct {
	Input   string        `arg:"" name:"run" help:"The findings: a run file, SARIF or rdjson; - for standard input."`
	Repo    string        `placeholder:"DIR" help:"The repository, whose work tree is the reviewed code. The default is the current one."`
	Base    *string       `placeholder:"REV" help:"Read the policy and the baseline from this revision, such as a pull request's base branch."`
	History string        `placeholder:"FILE" help:"Keep earlier findings in this file, so that one which a model skips still counts."`
	Format  report.Format `enum:"text,json,sarif,github-sarif,codequality,markdown" default:"text" help:"Output: text, json, sarif, github-sarif, codequality or markdown."`
	Output  string        `placeholder:"FILE" help:"Write to this file, not to standard output."`
}

func (c *checkCommand) Run(ctx context.Context, con *console) error {
	w, err := openRepo(ctx, c.Repo)
	if err != nil {
		return err
	}
	defer w.Close()
	opts, err := c.options(ctx, w)
	if err != nil {
		return err
	}
	review, err := con.readReview(c.Input, w)
	if err != nil {
		return err
	}
	if c.History != "" {
		lock, err := lockFile(ctx, c.History)
		if err != nil {
			return err
		}
		defer lock.Close()
		if opts.History, err = parseFile(con, c.History, evolution.ParseHistory); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}

	checked, err := w.Check(ctx, review, opts)
	if err != nil {
		return err
	}
	err = c.write(con, checked.Result)
	if len(checked.Incomplete) > 0 {
		return fmt.Errorf("%s: %w (%s), so it cannot pass: run it again",
			displayName(c.Input), policy.ErrIncomplete, strings.Join(checked.Incomplete, "; "))
	}
	if err := errors.Join(err, saveHistory(c.History, checked.History)); err != nil {
		return err
	}
	if !checked.Passed {
		return errGateClosed
	}
	return nil
}

func (c *checkCommand) options(ctx context.Context, w *workspace) (opts samefind.CheckOptions, err error) {
	if c.History == "-" {
		return opts, errors.New("--history is read and written: give it a file")
	}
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
	if err != nil || c.History == "" {
		return opts, err
	}
	// The diff shows which earlier findings were reverted out of the change.
	patch, err := w.repo.Diff(ctx, opts.Gate.Rev, "")
	if err == nil {
		opts.Scope.Diff, err = diff.Parse(patch)
	}
	return opts, err
}

func (c *checkCommand) write(con *console, result policy.Result) error {
	if c.Output == "" || c.Output == "-" {
		return report.WriteCheck(con.stdout, c.Format, result)
	}
	var out bytes.Buffer
	if err := report.WriteCheck(&out, c.Format, result); err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(c.Output), 0o777); err != nil {
		return err
	}
	// The file may be a pipe or a device, which must not be replaced.
	if err := os.WriteFile(c.Output, out.Bytes(), 0o666); err != nil {
		return err
	}
	// A job's log should say why it failed.
	return report.WriteCheck(con.stderr, report.Text, result)
}
