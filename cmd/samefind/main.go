// Samefind tells which code-review findings are the same across reruns and
// pushes, and builds baselines, gates and pull-request threads on the answer.
// Run "samefind --help" for its commands.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/alecthomas/kong"
	"golang.org/x/term"

	"github.com/samefind/samefind/internal/text"
)

// commands returns the commands that a line may mean: the one that it starts with,
// or else all. Reading every command's flags would slow each start. Each has a
// method Run(context.Context, *console) error.
func commands(args []string) (all []kong.Option) {
	for _, c := range []struct {
		name  string
		flags any
		help  string
	}{
		{"identify", &identifyCommand{}, "Give each finding of a run its ID, symbol, rule and fingerprint."},
		{"compare", &compareCommand{}, "Say which findings of two runs are new, persisting, resolved or unresolved."},
		{"baseline", &baselineCommand{}, "Accept today's findings, or refresh and prune the accepted ones."},
		{"accept", &acceptCommand{}, "Put single findings into the baseline, from a run or a pull request's dismissals."},
		{"check", &checkCommand{}, "Hold a run to the baseline, the ignore markers and the policy."},
		{"dismiss", &dismissCommand{}, "Record in a history that findings need no fix."},
		{"publish", &publishCommand{}, "Keep the threads and summary of a pull request in step with a review."},
		{"since", &sinceCommand{}, "Say what part of a pull request has not been reviewed yet."},
		{"stability", &stabilityCommand{}, "Measure, from reruns on one head, how often findings come back and drift."},
		{"review", &reviewCommand{}, "Have a model review a diff, and print the run."},
		{"prompt", &promptCommand{}, "Print the prompt that review sends."},
		{"schema", &schemaCommand{}, "Print the JSON Schema of a model's review."},
	} {
		all = append(all, kong.DynamicCommand(c.name, c.help, "", c.flags))
		if len(args) > 0 && args[0] == c.name {
			return all[len(all)-1:]
		}
	}
	return all
}

type globalFlags struct {
	Version kong.VersionFlag `help:"Print the version."`
}

// The exit statuses.
const (
	exitDone       = 0
	exitGateClosed = 1
	exitError      = 2
)

// gracePeriod is how long an interrupted command has to stop by itself. One that
// waits for standard input, or is only computing, does not see the interrupt.
const gracePeriod = time.Second

// errGateClosed is returned by a command that has done its work and written
// why the gate is closed.
var errGateClosed = errors.New("the gate is closed")

// A console is all that a command sees of its process.
type console struct {
	stdin          io.Reader
	stdout, stderr io.Writer
	getenv         func(string) string
	terminal       bool // stderr is one
	stdinRead      atomic.Bool
	runs           runFlags
	warning        sync.Mutex // two runs may be read at once
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, func() {
		stop() // a second interrupt ends the process at once
		time.Sleep(gracePeriod)
		fmt.Fprintln(os.Stderr, "samefind: interrupted")
		os.Exit(exitError)
	})
	os.Exit(run(ctx, os.Args[1:], &console{
		stdin: os.Stdin, stdout: os.Stdout, stderr: os.Stderr, getenv: os.Getenv,
		terminal: term.IsTerminal(int(os.Stderr.Fd())) && os.Getenv("TERM") != "dumb",
	}))
}

// run runs one command line and returns its exit status.
func run(ctx context.Context, args []string, con *console) int {
	err := execute(ctx, args, con)
	switch {
	case err == nil:
		return exitDone
	case errors.Is(err, errGateClosed):
		return exitGateClosed
	case ctx.Err() != nil:
		err = errors.New("interrupted")
	}
	// An error may quote its input, and may list several faults.
	for line := range strings.SplitSeq(err.Error(), "\n") {
		fmt.Fprintln(con.stderr, "samefind:", text.Terminal(line))
	}
	return exitError
}

func execute(ctx context.Context, args []string, con *console) error {
	command, err := parse(ctx, args, con)
	if command == nil {
		return err
	}
	if con.terminal {
		ticker := time.NewTicker(time.Second)
		defer ticker.Stop()
		defer con.showProgress(command.Selected().Name, ticker.C)()
	}
	return command.Run(con)
}

// parse reads a command line. It returns no command if there is an error, or if
// it has answered --help or --version.
func parse(ctx context.Context, args []string, con *console) (*kong.Context, error) {
	answered := false
	parser, err := kong.New(&globalFlags{}, append(commands(args),
		kong.Name("samefind"),
		kong.Description("Tell which code-review findings are the same across reruns and pushes."),
		kong.Vars{"version": "samefind " + version()},
		kong.Writers(con.stdout, con.stderr),
		kong.Exit(func(int) { answered = true }),
		kong.Bind(con),
		kong.BindTo(ctx, (*context.Context)(nil)),
	)...)
	if err != nil {
		return nil, err
	}
	command, err := parser.Parse(args)
	if answered {
		return nil, nil
	}
	if err != nil {
		name := "samefind"
		if bad, ok := errors.AsType[*kong.ParseError](err); ok && bad.Context != nil && bad.Context.Selected() != nil {
			name += " " + bad.Context.Selected().Name
		}
		return nil, fmt.Errorf(`%w: see "%s --help"`, err, name)
	}
	return command, nil
}

// release is set by the linker, as .goreleaser.yaml says.
var release string

// version returns the release, or else the version of the module that the command
// was built from.
func version() string {
	if release != "" {
		return release
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
