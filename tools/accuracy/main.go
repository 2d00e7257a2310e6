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
	"path/filepath"
	"strings"

	"github.com/alecthomas/kong"
)

type options struct {
	Sets  []string `arg:"" type:"existingfile" help:"Labelled sets, one case to a line."`
	Clone []string `help:"Git directories that hold the blobs that the sets name."`
	View  []view   `enum:"both,stored,bare,judged" default:"both" help:"What the matcher may see: both revisions; stored records and the later revision; stored records alone (bare); or both, with a judge that is always right."`
	Show  int      `help:"Print this many errors of each kind."`
	Cases bool     `help:"Print the figures of each case too."`
}

func main() {
	var o options
	cli := kong.Parse(&o)
	cli.FatalIfErrorf(o.run(context.Background(), os.Stdout))
}

func (o options) run(ctx context.Context, out io.Writer) error {
	var report strings.Builder
	for _, path := range o.Sets {
		cases, err := load(ctx, path, o.Clone)
		if err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		for _, v := range o.View {
			var total tally
			for _, c := range cases {
				one, err := c.score(v)
				if err != nil {
					return fmt.Errorf("%s: case %s: %w", path, c.ID, err)
				}
				if total.add(one); o.Cases {
					fmt.Fprintf(&report, "  %s  %s\n", one, c.ID)
				}
			}
			report.WriteString(total.sample(o.Show))
			fmt.Fprintf(&report, "%-8s %-6s %s\n", strings.TrimSuffix(filepath.Base(path), ".jsonl"), v, total)
		}
	}
	_, err := io.WriteString(out, report.String())
	return err
}
