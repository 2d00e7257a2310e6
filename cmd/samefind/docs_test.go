package main

import (
	"io"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v4"
	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"

	"github.com/samefind/samefind/internal/doctest"
)

const moduleRoot = "../.."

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

func TestScriptsInTheDocsParse(t *testing.T) {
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
			_, err := parse(t.Context(), args, &console{stdout: io.Discard, stderr: io.Discard})
			assert.NoError(t, err, block.Place)
		}
	}
	assert.NotZero(t, calls)
}

// A console block has commands after "$ ", each followed by what it prints. They
// run at the module's root.
func TestTranscriptsInTheDocsAreTrue(t *testing.T) {
	t.Chdir(moduleRoot)
	for _, block := range doctest.Blocks(t, ".") {
		if block.Language != "console" {
			continue
		}
		for _, step := range strings.Split("\n"+strings.ReplaceAll(block.Text, "\\\n", ""), "\n$ ")[1:] {
			command, want, _ := strings.Cut(step, "\n")
			for _, args := range callsIn(t, command) {
				got := invoke(t, "", args...)
				assert.Equal(t, strings.TrimSpace(want), strings.TrimSpace(got.stdout+got.stderr), block.Place)
			}
		}
	}
}

var (
	codeSpan = regexp.MustCompile("`[^`]*`")
	mention  = regexp.MustCompile("(?m)(?:^|`)samefind ([a-z]+)( [^`\n]*)?(?:`|$)")
	flagName = regexp.MustCompile(`--[a-z][a-z-]*`)
)

// Synopses and mentions in prose are no whole command lines, but name real flags.
func TestFlagsInTheDocsExist(t *testing.T) {
	for _, page := range doctest.Pages(t, moduleRoot) {
		mentions := codeSpan.FindAllString(page.Prose, -1)
		for _, block := range page.Blocks {
			if block.Language == "" {
				mentions = append(mentions, block.Text)
			}
		}
		for _, match := range mention.FindAllStringSubmatch(strings.Join(mentions, "\n"), -1) {
			help := invoke(t, "", match[1], "--help")
			require.Contains(t, help.stdout, "Usage: samefind "+match[1], page.Path)
			assert.Subset(t, flagName.FindAllString(help.stdout, -1), flagName.FindAllString(match[2], -1), "%s: %s", page.Path, match[0])
		}
	}
}
