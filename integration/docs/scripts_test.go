package docs_test

import (
	"io"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v4"
	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"

	"github.com/samefind/samefind/internal/testkit/doctest"
)

const moduleRoot = "../.."

// A command runs samefind in a directory, with an empty environment, and returns
// what it printed.
type command func(dir string, args ...string) string

func buildCommand(t *testing.T) command {
	program := filepath.Join(t.TempDir(), "samefind.exe")
	build := exec.Command("go", "build", "-o", program, "./cmd/samefind")
	build.Dir = moduleRoot
	out, err := build.CombinedOutput()
	require.NoError(t, err, "%s", out)

	return func(dir string, args ...string) string {
		var stdout, stderr strings.Builder
		call := exec.Command(program, args...)
		call.Dir, call.Env, call.Stdout, call.Stderr = dir, []string{}, &stdout, &stderr
		if err := call.Run(); err != nil {
			require.ErrorAs(t, err, new(*exec.ExitError))
		}
		return stdout.String() + stderr.String()
	}
}

// callsIn returns the arguments of each call of samefind in a script. Variables
// and the output of other commands are 1, which suits a flag of any type.
func callsIn(t *testing.T, script string) (calls [][]string) {
	t.Helper()
	file, err := syntax.NewParser().Parse(strings.NewReader(script), "")
	require.NoError(t, err)
	shell := &expand.Config{
		Env:      expand.FuncEnviron(variable),
		CmdSubst: func(w io.Writer, _ *syntax.CmdSubst) error { _, err := io.WriteString(w, "1"); return err },
	}
	for node := range syntax.Preorder(file) {
		if call, ok := node.(*syntax.CallExpr); ok {
			words, err := expand.Fields(shell, call.Args...)
			require.NoError(t, err)
			if len(words) > 0 && words[0] == "samefind" {
				calls = append(calls, words[1:])
			} else if len(words) > 2 && strings.Join(words[:3], " ") == "go run ./cmd/samefind" {
				calls = append(calls, words[3:])
			}
		}
	}
	return calls
}

func variable(name string) string {
	if name == "IFS" {
		return " "
	}
	return "1"
}

// scriptsIn returns the steps of a GitHub workflow or a GitLab pipeline.
func scriptsIn(node *yaml.Node, isScript bool) (scripts []string) {
	if node.Kind == yaml.ScalarNode && isScript {
		return []string{node.Value}
	}
	for i, child := range node.Content {
		if node.Kind == yaml.MappingNode {
			isScript = i%2 == 1 && (node.Content[i-1].Value == "run" || node.Content[i-1].Value == "script")
		}
		scripts = append(scripts, scriptsIn(child, isScript)...)
	}
	return scripts
}

var workflowExpression = regexp.MustCompile(`\$\{\{.*?\}\}`)

func TestTheCommandInTheDocs(t *testing.T) {
	samefind := buildCommand(t)
	t.Run("scripts parse", func(t *testing.T) { testScripts(t, samefind) })
	t.Run("transcripts are true", func(t *testing.T) { testTranscripts(t, samefind) })
}

// With no files, programs or tokens, a call ends soon after its arguments are read.
func testScripts(t *testing.T, samefind command) {
	const usageError = `: see "samefind( \w+)? --help"`
	require.Regexp(t, usageError, samefind(t.TempDir(), "check", "run.json", "--format", "none"), "the check can fail")

	calls := 0
	for _, block := range doctest.Blocks(t, moduleRoot) {
		script := block.Text
		if block.Language == "yaml" {
			var document yaml.Node
			require.NoError(t, yaml.Load([]byte(block.Text), &document), block.Place)
			script = workflowExpression.ReplaceAllString(strings.Join(scriptsIn(&document, false), "\n"), "1")
		} else if block.Language != "sh" {
			continue
		}
		for _, args := range callsIn(t, script) {
			calls++
			assert.NotRegexp(t, usageError, samefind(t.TempDir(), args...), block.Place)
		}
	}
	assert.NotZero(t, calls)
}

// A console block has commands after "$ ", each followed by what it prints. They
// run at the module's root.
func testTranscripts(t *testing.T, samefind command) {
	for _, block := range doctest.Blocks(t, moduleRoot) {
		if block.Language != "console" {
			continue
		}
		for _, step := range strings.Split("\n"+strings.ReplaceAll(block.Text, "\\\n", ""), "\n$ ")[1:] {
			line, want, _ := strings.Cut(step, "\n")
			for _, args := range callsIn(t, line) {
				assert.Equal(t, strings.TrimSpace(want), strings.TrimSpace(samefind(moduleRoot, args...)), block.Place)
			}
		}
	}
}
