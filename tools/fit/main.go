// Command fit fits the matcher for models' findings to labelled sets, and measures it
// on cases that were left out of the fit.
//
//	go run ./tools/fit [--clone GIT_DIR]... [--ablate] [--write internal/match/model_fitted.go] SET.jsonl...
//
// docs/accuracy.md describes the figures and the format of a set.
package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/alecthomas/kong"
)

type options struct {
	Sets    []string           `arg:"" type:"existingfile" help:"Labelled sets of models' findings, one case to a line."`
	Clone   []string           `help:"Git directories that hold the blobs that the sets name."`
	Caution map[string]float64 `placeholder:"SET=N" help:"Count a hidden finding of that set N times, to keep under a limit on those."`
	Reserve bool               `help:"Leave the reserved projects out altogether, as when choosing features."`
	Ablate  bool               `help:"Say what each feature is worth on projects that are left out."`
	Write   string             `help:"Measure nothing, and write the fitted model to this Go file."`
}

func main() {
	var o options
	cli := kong.Parse(&o)
	cli.FatalIfErrorf(o.run(context.Background(), os.Stdout))
}

func (o options) run(ctx context.Context, out io.Writer) error {
	trials, err := o.load(ctx)
	if err != nil {
		return err
	}
	if o.Reserve {
		trials = slices.DeleteFunc(trials, reserved)
	}
	switch {
	case o.Write != "":
		source, err := generate(fit(trials))
		if err != nil {
			return err
		}
		return os.WriteFile(o.Write, source, 0o644)
	case o.Ablate:
		_, err = fmt.Fprint(out, ablate(trials))
	default:
		_, err = fmt.Fprint(out, measure(trials))
	}
	return err
}
