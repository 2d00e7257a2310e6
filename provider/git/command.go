package git

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/limit"
	"github.com/samefind/samefind/internal/text"
)

// pinnedConfig overrides the settings that have no command-line option.
var pinnedConfig = []string{
	"-c", "core.attributesFile=" + os.DevNull,
	"-c", "core.excludesFile=" + os.DevNull,
	"-c", "core.bigFileThreshold=512m",
	"-c", "core.fsmonitor=",
	"-c", "core.quotePath=true",
	"-c", "diff.autoRefreshIndex=true",
	"-c", "diff.suppressBlankEmpty=false",
}

var pinnedEnv = []string{
	"LC_ALL=C",
	"GIT_ATTR_NOSYSTEM=1",
	"GIT_NO_REPLACE_OBJECTS=1",
	"GIT_OPTIONAL_LOCKS=0",
	"GIT_TERMINAL_PROMPT=0",
}

// droppedEnv would point git at another repository, as it does in a hook, or
// would change its output.
var droppedEnv = []string{
	"GIT_DIR", "GIT_COMMON_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_PREFIX",
	"GIT_ATTR_SOURCE", "GIT_DIFF_OPTS", "GIT_EXTERNAL_DIFF", "GIT_FLUSH",
}

// A process is a running git command.
type process struct {
	cmd    *exec.Cmd
	name   string
	stdin  io.WriteCloser
	stdout io.ReadCloser
	stderr bytes.Buffer
}

func start(ctx context.Context, dir string, args ...string) (*process, error) {
	cmd := exec.CommandContext(ctx, "git", slices.Concat([]string{"-C", dir}, pinnedConfig, args)...)
	cmd.Env = append(slices.DeleteFunc(os.Environ(), func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		return slices.Contains(droppedEnv, name)
	}), pinnedEnv...)
	cmd.WaitDelay = time.Second // a helper that git started may hold the pipes

	p := &process{cmd: cmd, name: args[0]}
	cmd.Stderr = &p.stderr
	var err error
	if p.stdin, err = cmd.StdinPipe(); err != nil {
		return nil, err
	}
	if p.stdout, err = cmd.StdoutPipe(); err != nil {
		return nil, err
	}
	if err := cmd.Start(); err != nil {
		return nil, fmt.Errorf("cannot run git: %w", err)
	}
	return p, nil
}

// wait returns how the process ended, in git's own words.
func (p *process) wait() error {
	if err := p.cmd.Wait(); err != nil {
		return fmt.Errorf("git %s: %w: %s", p.name, err, text.Terminal(strings.TrimSpace(p.stderr.String())))
	}
	return nil
}

// run returns what a git command prints.
func run(ctx context.Context, dir string, args ...string) ([]byte, error) {
	running, stop := context.WithCancel(ctx)
	defer stop()
	p, err := start(running, dir, args...)
	if err != nil {
		return nil, err
	}
	_ = p.stdin.Close() // there is no input
	out, err := io.ReadAll(io.LimitReader(p.stdout, limit.DiffBytes+1))
	if len(out) > limit.DiffBytes {
		err = fmt.Errorf("%w: git %s printed more than 1 GiB: split the change", finding.ErrTooLarge, p.name)
		stop()
	}
	exit := p.wait()
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case err != nil:
		return nil, err
	}
	return out, exit
}

// list returns the NUL-terminated records that a git command prints.
func list(ctx context.Context, dir string, args ...string) ([]string, error) {
	out, err := run(ctx, dir, args...)
	if err != nil {
		return nil, err
	}
	return strings.FieldsFunc(string(out), func(r rune) bool { return r == 0 }), nil
}

func exitedWith(err error, status int) bool {
	exit, ok := errors.AsType[*exec.ExitError](err)
	return ok && exit.ExitCode() == status
}
