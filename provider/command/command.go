// Package command is a [provider.Model] on a command-line program, which reads
// the prompt from standard input and writes its answer to standard output.
package command

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"strings"
	"time"

	"github.com/samefind/samefind/internal/redact"
	"github.com/samefind/samefind/internal/text"
	"github.com/samefind/samefind/provider"
)

const (
	maxOutputBytes = 16 << 20
	// A failed program says why at the end of what it wrote.
	lastWordsBytes = 1000
	// How long a program's children may hold its output open once it has ended.
	pipeGrace = 2 * time.Second
)

// A Model runs a program once for each prompt. No shell is involved, and no
// part of the prompt reaches the command line.
type Model struct {
	// Args holds the program and its arguments.
	Args []string
	// Dir is the working directory. Empty means the caller's.
	Dir string
	// Env is the environment, as NAME=value. Nil means the caller's.
	Env []string
}

// Ask implements [provider.Model]. An exit status other than 0 is an error.
// When ctx ends the program is killed, on Unix together with its children. So is
// one that writes over 16 MiB, and its answer is incomplete.
func (m Model) Ask(ctx context.Context, prompt provider.Prompt) (provider.Answer, error) {
	if len(m.Args) == 0 {
		return provider.Answer{}, errors.New("command: no program: set Model.Args")
	}
	running, stop := context.WithCancel(ctx)
	defer stop()
	stdout, stderr := &output{onOverflow: stop}, &output{onOverflow: stop}

	cmd := exec.CommandContext(running, m.Args[0], m.Args[1:]...)
	cmd.Dir, cmd.Env, cmd.WaitDelay = m.Dir, m.Env, pipeGrace
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(flatten(prompt)), stdout, stderr
	killChildrenOnCancel(cmd)
	err := cmd.Run()

	secrets := secretsIn(cmd.Environ())
	switch {
	case err != nil && ctx.Err() != nil:
		return provider.Answer{}, fmt.Errorf("%s: %w", m.Args[0], secrets.Error(ctx.Err()))
	case stdout.overflowed || stderr.overflowed:
		return provider.Answer{Incomplete: fmt.Sprintf("%s wrote more than %d MiB and was stopped", m.Args[0], maxOutputBytes>>20)}, nil
	case err != nil:
		return provider.Answer{}, fmt.Errorf("%s: %w%s", m.Args[0], err, lastWords(secrets, stderr, stdout))
	}
	answer, err := text.Decode(stdout.data)
	if err != nil {
		return provider.Answer{}, fmt.Errorf("%s: %w", m.Args[0], err)
	}
	return provider.Answer{Text: secrets.Data(string(answer))}, nil
}

// flatten writes the prompt as one text, as a program has no other channel.
func flatten(prompt provider.Prompt) string {
	flat := strings.TrimLeft(prompt.System+"\n\n"+prompt.User, "\n")
	if len(prompt.Schema) > 0 {
		flat += "\n\nAnswer with nothing but one JSON value that follows this JSON Schema:\n" + string(prompt.Schema)
	}
	return flat + "\n"
}

func secretsIn(environment []string) *redact.Secrets {
	secrets := new(redact.Secrets)
	for _, variable := range environment {
		name, value, _ := strings.Cut(variable, "=")
		secrets.Note(name, []string{value})
	}
	return secrets
}

// lastWords returns the end of the first output that says anything.
func lastWords(secrets *redact.Secrets, outputs ...*output) string {
	for _, out := range outputs {
		// Hide before cutting, or the cut could leave half of a key.
		if words := strings.TrimSpace(secrets.Text(string(out.data))); words != "" {
			return ": " + text.Terminal(words[max(0, len(words)-lastWordsBytes):])
		}
	}
	return ""
}

// An output collects one of a program's streams, up to maxOutputBytes.
type output struct {
	data       []byte
	overflowed bool
	onOverflow func()
}

func (o *output) Write(p []byte) (int, error) {
	if len(o.data)+len(p) > maxOutputBytes {
		o.overflowed = true
		o.onOverflow()
		return 0, errors.New("too much output")
	}
	o.data = append(o.data, p...)
	return len(p), nil
}
