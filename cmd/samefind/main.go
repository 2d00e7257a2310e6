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
	"syscall"

	"github.com/alecthomas/kong"

	"github.com/samefind/samefind/internal/text"
)

// commands is the table of commands. Each has a method
// Run(context.Context, *console) error.
type commands struct {
	Version kong.VersionFlag `help:"Print the version."`
}

// The exit statuses.
const (
	exitDone       = 0
	exitGateClosed = 1
	exitError      = 2
)

// errGateClosed is returned by a command that has done its work and written
// why the gate is closed.
var errGateClosed = errors.New("the gate is closed")

// A console is all that a command sees of its process.
type console struct {
	stdin          io.Reader
	stdout, stderr io.Writer
	getenv         func(string) string
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	status := run(ctx, os.Args[1:], &console{stdin: os.Stdin, stdout: os.Stdout, stderr: os.Stderr, getenv: os.Getenv})
	stop()
	os.Exit(status)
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
	answered := false // by --help or --version
	parser, err := kong.New(&commands{},
		kong.Name("samefind"),
		kong.Description("Tell which code-review findings are the same across reruns and pushes."),
		kong.Vars{"version": "samefind " + version()},
		kong.Writers(con.stdout, con.stderr),
		kong.Exit(func(int) { answered = true }),
		kong.BindTo(ctx, (*context.Context)(nil)),
	)
	if err != nil {
		return err
	}
	command, err := parser.Parse(args)
	switch {
	case answered:
		return nil
	case err != nil:
		return fmt.Errorf(`%w: see "samefind --help"`, err)
	}
	return command.Run(con)
}

// version returns the version of the module that the command was built from.
func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
