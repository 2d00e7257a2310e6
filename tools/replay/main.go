// Command replay takes a project's real history through a baseline, one commit at a
// time, and holds each verdict to what git diff says that the commit changed.
//
//	go run ./tools/replay --cache DIR --files '*.py' GIT_DIR -- ruff check --output-format sarif
//
// docs/accuracy.md describes the figures.
package main

import (
	"context"
	"fmt"
	"io"
	"os"

	"github.com/alecthomas/kong"
)

type options struct {
	Project string   `arg:"" type:"existingdir" help:"The project's git repository, which is not changed."`
	Linter  []string `arg:"" help:"A command that prints the findings of the current directory."`

	Cache    string `required:"" type:"path" help:"A directory for the linter's output and the work tree. Keep one for each project and linter."`
	Files    string `default:"*" help:"Replay only the commits that change such files."`
	Commits  int    `default:"150" help:"How many commits to replay."`
	Until    string `default:"HEAD" help:"The last of them."`
	Samefind string `default:"samefind" help:"The command to measure."`
	Every    int    `default:"1" help:"Update the baseline at every such commit, and at each that closes the gate."`
	NoBase   bool   `help:"Check without --base."`
	Show     bool   `help:"Print each error."`
}

func main() {
	var o options
	cli := kong.Parse(&o)
	cli.FatalIfErrorf(o.run(context.Background(), os.Stdout))
}

func (o options) run(ctx context.Context, out io.Writer) error {
	w, commits, err := o.open(ctx)
	if err != nil {
		return err
	}
	var total tally
	var before []ruling
	for i, commit := range commits {
		s, err := w.replay(ctx, commit, i)
		if err != nil {
			return fmt.Errorf("commit %s: %w", commit, err)
		}
		if i > 0 {
			for _, mistake := range total.add(before, s.rulings, s.diff) {
				if o.Show {
					fmt.Fprintf(out, "%.8s %s\n", commit, mistake)
				}
			}
		}
		before = s.rulings
	}
	_, err = fmt.Fprintln(out, total)
	return err
}
