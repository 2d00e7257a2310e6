package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/samefind/samefind/diff"
	"github.com/samefind/samefind/policy"
)

// A worktree is a scratch repository that holds the project's files and a baseline. It
// is always at the same path, which linters write into their output.
type worktree struct {
	options
	dir string
}

// open makes the work tree afresh, and lists the commits from the one that is baselined.
func (o options) open(ctx context.Context) (w worktree, commits []string, err error) {
	w = worktree{o, filepath.Join(o.Cache, "worktree")}
	if err := errors.Join(os.RemoveAll(w.dir), os.MkdirAll(w.dir, 0o750)); err != nil {
		return w, nil, err
	}
	if _, err := w.git(ctx, "clone", "--shared", "--no-checkout", o.Project, "."); err != nil {
		return w, nil, err
	}
	list, err := w.git(ctx, "rev-list", "--first-parent", "--reverse", "--max-count="+strconv.Itoa(o.Commits+1), o.Until, "--", o.Files)
	return w, strings.Fields(string(list)), err
}

// A step is one commit's change, and the gate's rulings on its findings.
type step struct {
	diff    *diff.Diff
	rulings []ruling
}

// replay checks commit n as a pull request would be, then accepts its findings and merges it.
func (w worktree) replay(ctx context.Context, commit string, n int) (s step, err error) {
	if _, err := w.git(ctx, "restore", "--source="+commit, "--staged", "--worktree", "--", ".", ":!.samefind"); err != nil {
		return s, err
	}
	patch, err := w.git(ctx, "diff", "--cached", "--find-renames", "--unified=1", "--", w.Files)
	if err == nil {
		s.diff, err = diff.Parse(patch)
	}
	if err != nil {
		return s, err
	}
	run, err := w.lint(ctx, commit)
	if err != nil {
		return s, err
	}
	if s.rulings, err = w.check(ctx, run); err != nil {
		return s, err
	}
	if n%max(w.Every, 1) == 0 || slices.ContainsFunc(s.rulings, func(r ruling) bool { return r.State == policy.Active }) {
		if _, err := w.command(ctx, w.Samefind, "baseline", run, "--accept"); err != nil {
			return s, err
		}
	}
	if _, err := w.git(ctx, "add", "--force", ".samefind"); err != nil {
		return s, err
	}
	_, err = w.git(ctx, "-c", "user.name=replay", "-c", "user.email=replay@example.com", "commit", "--allow-empty", "--message", commit)
	return s, err
}

// lint returns the name of a file that holds the linter's output for a commit.
func (w worktree) lint(ctx context.Context, commit string) (name string, err error) {
	name = filepath.Join(w.Cache, commit)
	if _, err := os.Stat(name); !errors.Is(err, fs.ErrNotExist) {
		return name, err
	}
	output, err := w.command(ctx, w.Linter[0], w.Linter[1:]...)
	if err != nil {
		return "", err
	}
	return name, os.WriteFile(name, output, 0o600)
}

func (w worktree) check(ctx context.Context, run string) ([]ruling, error) {
	args := []string{"check", run, "--format=json"}
	if !w.NoBase {
		args = append(args, "--base=HEAD")
	}
	output, err := w.command(ctx, w.Samefind, args...)
	if err != nil {
		return nil, err
	}
	var checked struct {
		Findings []ruling `json:"findings"`
	}
	err = json.Unmarshal(output, &checked)
	return checked.Findings, err
}

func (w worktree) git(ctx context.Context, args ...string) ([]byte, error) {
	return w.command(ctx, "git", args...)
}

// command returns what a program prints. Status 1 with output is how linters and gates
// say that they found something.
func (w worktree) command(ctx context.Context, program string, args ...string) ([]byte, error) {
	var stderr bytes.Buffer
	command := exec.CommandContext(ctx, program, args...)
	command.Dir, command.Stderr = w.dir, &stderr
	output, err := command.Output()
	if err != nil && (command.ProcessState.ExitCode() != 1 || len(output) == 0) {
		return nil, fmt.Errorf("%s: %w: %s", command, err, &stderr)
	}
	return output, nil
}
