package main

import (
	"context"
	"io"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestBadInputExitsWithTwo(t *testing.T) {
	repo := newRepo(t)
	repo.commit(nil)
	good := findingsFile(t, "", basketInjection)
	huge := tempFile(t, "huge.json", "")
	require.NoError(t, os.Truncate(huge, maxInputBytes+1))

	tests := []struct {
		reason string
		args   []string
		want   []string
	}{
		{"no command", nil, []string{"--help"}},
		{"an unknown format", []string{"identify", good, "--format", "xml"}, []string{"--format", "json", "samefind identify --help"}},
		{"two places for the code", []string{"identify", good, "--rev", "HEAD", "--diff", good}, []string{"--rev", "--diff"}},
		{"no such file", []string{"identify", "missing.json"}, []string{"missing.json"}},
		{"no such directory", []string{"identify", good, "--repo", "missing"}, []string{"missing"}},
		{"no findings", []string{"compare", good, tempFile(t, "after.json", "{}")}, []string{"after.json", "[]"}},
		{"a finding with no text", []string{"compare", tempFile(t, "before.json", "{\"findings\": [\n{}]}"), good}, []string{"before.json", "line 2", "title"}},
		{"empty standard input", []string{"identify", "-"}, []string{"standard input", "empty"}},
		{"standard input twice", []string{"compare", "-", "-"}, []string{"once"}},
		{"a file past the limit", []string{"identify", huge}, []string{"huge.json", "1 GiB"}},
		{"a mistyped revision", []string{"compare", good, good, "--repo", repo.dir, "--from", "mian"}, []string{"--from", "mian"}},
		{"a later commit that is not there", []string{"compare", good, good, "--repo", repo.dir, "--to", strings.Repeat("a1", 20)}, []string{"--to", "fetch"}},
		{"a revision without a repository", []string{"identify", good, "--repo", t.TempDir(), "--rev", "HEAD"}, []string{"--rev", "not in a git repository"}},
		{"a diff whose header cannot be read", []string{"identify", good, "--diff", tempFile(t, "pr.diff", "--- \"a/x\n+++ \"b/x\n@@ -1 +1 @@\n-a\n+b\n")}, []string{"pr.diff", "line 1"}},
		{"reruns on two heads", []string{"stability", findingsFile(t, `"head": "a",`), findingsFile(t, `"head": "b",`)}, []string{"different heads"}},
	}
	for _, test := range tests {
		t.Run(test.reason, func(t *testing.T) {
			got := invoke(t, "", test.args...)
			assert.Equal(t, exitError, got.status)
			assert.Empty(t, got.stdout)
			for _, want := range test.want {
				assert.Contains(t, got.stderr, want)
			}
		})
	}
}

func TestAPipeIsReadWholeAndAFilePastTheLimitNotAtAll(t *testing.T) {
	for _, size := range []int{0, 1 << 20, 1<<20 + 1, 3 << 20} {
		want := strings.Repeat("0123456", size)[:size]
		got, err := readAll("-", strings.NewReader(want))
		require.NoError(t, err)
		assert.True(t, want == string(got), size) //nolint:testifylint // Equal would print megabytes
	}

	name := tempFile(t, "huge.json", "")
	require.NoError(t, os.Truncate(name, maxInputBytes+1))
	stdin, err := os.Open(name)
	require.NoError(t, err)
	defer stdin.Close()
	_, err = (&console{stdin: stdin}).readFile("-")
	require.ErrorContains(t, err, "1 GiB")
	offset, err := stdin.Seek(0, io.SeekCurrent)
	require.NoError(t, err)
	assert.Zero(t, offset)
}

func TestErrorsCannotDriveTheTerminal(t *testing.T) {
	assert.NotContains(t, invoke(t, "", "identify", "\x1b[2Jmissing.json").stderr, "\x1b")
}

func TestHelpAndVersion(t *testing.T) {
	for want, args := range map[string][]string{"compare": {"--help"}, "--from": {"compare", "--help"}, "samefind " + version(): {"--version"}} {
		got := invoke(t, "", args...)
		assert.Equal(t, exitDone, got.status)
		assert.Contains(t, got.stdout, want)
		assert.Empty(t, got.stderr)
	}
}

func TestInterrupt(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	interrupt()
	var stdout, stderr strings.Builder
	file := findingsFile(t, "", basketInjection)
	status := run(ctx, []string{"compare", file, file}, &console{stdout: &stdout, stderr: &stderr})
	assert.Equal(t, invocation{exitError, "", "samefind: interrupted\n"}, invocation{status, stdout.String(), stderr.String()})
}

func TestProgress(t *testing.T) {
	for ticks, want := range []string{"result", eraseLine + "samefind compare: working, 1m0s" + eraseLine + "result"} {
		var terminal strings.Builder
		con := &console{stdout: &terminal, stderr: &terminal}
		clock := make(chan time.Time)
		stop := con.showProgress("compare", clock)
		for range ticks {
			clock <- time.Now().Add(time.Minute)
		}
		_, err := con.stdout.Write([]byte("result"))
		require.NoError(t, err)
		stop()
		assert.Equal(t, want, terminal.String())
	}
}
