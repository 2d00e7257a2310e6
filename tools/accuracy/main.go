// Command accuracy scores the matcher on labelled findings, in one process.
//
//	go run ./tools/accuracy [--clone GIT_DIR]... [--view stored] [--show 20] SET.jsonl...
//
// docs/accuracy.md describes the figures and the format of a set.
package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/samefind/samefind/internal/match"
	"github.com/samefind/samefind/tools/internal/labelled"
)

type options struct {
	Sets  []string        `arg:"" type:"existingfile" help:"Labelled sets, one case to a line."`
	Clone []string        `help:"Git directories that hold the blobs that the sets name."`
	View  []labelled.View `enum:"whole,stored,codeless,terse,drifting,wordless" default:"whole" help:"What the matcher may see. docs/accuracy.md lists the views."`
	Show  int             `help:"Print this many errors of each kind."`
	Cases bool            `help:"Print the figures of each case too."`
}

func main() {
	var o options
	cli := kong.Parse(&o)
	cli.FatalIfErrorf(o.run(context.Background(), os.Stdout))
}

func (o options) run(ctx context.Context, out io.Writer) error {
	var report strings.Builder
	for _, path := range o.Sets {
		set, err := labelled.Load(ctx, path, o.Clone)
		if err != nil {
			return err
		}
		for _, view := range o.View {
			var total labelled.Tally
			for _, c := range set.Cases {
				one, err := score(c, view)
				if err != nil {
					return fmt.Errorf("%s: case %s: %w", path, c.ID, err)
				}
				if total.Add(one); o.Cases {
					fmt.Fprintf(&report, "  %s  %s\n", one.Rates(), c.ID)
				}
			}
			report.WriteString(total.Sample(o.Show))
			fmt.Fprintf(&report, "%-8s %-8s %s\n", set.Name, view, total.Rates())
		}
	}
	_, err := io.WriteString(out, report.String())
	return err
}

func score(c *labelled.Case, view labelled.View) (tally labelled.Tally, err error) {
	trials, err := c.Trials(view)
	for _, t := range trials {
		tally.Add(t.Score(match.Weigh(t.Input()).Assign().Pairs))
	}
	return tally, err
}
