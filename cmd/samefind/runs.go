package main

import (
	"fmt"

	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/collector"
	"github.com/samefind/samefind/internal/place"
	"github.com/samefind/samefind/internal/text"
	"github.com/samefind/samefind/report"
)

// runFlags say how a command's runs are read.
type runFlags struct {
	InputFormat       report.Format `group:"Reading a run" placeholder:"NAME" help:"Take only this format: json, sarif, rdjson, rdjsonl, checkstyle, codequality, eslint or text; or the text of gcc, mypy, flake8, pylint, tsc, govet or shellcheck. Empty text is then a clean run."`
	Errorformat       []string      `group:"Reading a run" placeholder:"PATTERN" sep:"none" help:"Read text with this pattern of Vim's errorformat. Give one for each kind of line."`
	StripPrefix       string        `group:"Reading a run" placeholder:"DIR" help:"Take this from the front of the run's paths, such as where a container had the code."`
	PathPrefix        string        `group:"Reading a run" placeholder:"DIR" help:"The run's paths count from this folder of the repository; . is its top."`
	IgnoreToolFailure bool          `group:"Reading a run" help:"Take a linter's findings for complete, though it says that it failed."`
}

// AfterApply hands the flags to the console, which reads every run.
func (f *runFlags) AfterApply(con *console) error { //nolint:unparam // kong asks for this signature
	con.runs = *f
	return nil
}

func (f runFlags) reader(w *workspace) report.Reader {
	return report.Reader{Root: w.Root, Dir: w.dir, Format: f.InputFormat, ErrorFormat: f.Errorformat, IgnoreToolFailure: f.IgnoreToolFailure}
}

// readRun reads a run in any format, from a file or "-".
func (c *console) readRun(name string, w *workspace) (finding.Run, error) {
	run, err := parseFile(c, name, c.runs.reader(w).Run)
	return c.received(name, run, w), err
}

// readReview is readRun, but keeps the tools of one SARIF log apart.
func (c *console) readReview(name string, w *workspace) (finding.Review, error) {
	review, err := parseFile(c, name, c.runs.reader(w).Review)
	for i, run := range review.Runs {
		review.Runs[i] = c.received(name, run, w)
	}
	return review, err
}

func (c *console) received(name string, run finding.Run, w *workspace) finding.Run {
	c.nameUnread(displayName(name), run)
	if w.linkedRoot != "" {
		run = run.Clean(w.linkedRoot)
	}
	if c.runs.StripPrefix != "" || c.runs.PathPrefix != "" {
		run = place.Rebase(run, c.runs.StripPrefix, c.runs.PathPrefix)
	}
	return run
}

// nameUnread warns of the parts of a run's findings that could not be read.
func (c *console) nameUnread(source string, run finding.Run) {
	c.warning.Lock()
	defer c.warning.Unlock()
	for _, part := range run.Unread {
		fmt.Fprintln(c.stderr, "samefind:", text.Terminal(source+": "+part))
	}
}

// dropInput frees the bytes that runs were read from, if they are many enough to be worth the time.
func dropInput(runs ...finding.Run) {
	const large = 50_000
	findings := 0
	for _, run := range runs {
		findings += len(run.Findings)
	}
	if findings > large {
		collector.DropInput()
	}
}
