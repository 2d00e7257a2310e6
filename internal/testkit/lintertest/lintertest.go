// Package lintertest runs real linters on tiny projects, for tests.
package lintertest

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
)

// A Linter is a program that writes SARIF, and a project of one file for it.
type Linter struct {
	// Name is the one that its SARIF gives.
	Name string
	// Variable names the environment variable that holds the program's path.
	Variable string
	Args     []string
	Config   map[string]string

	// File is the source file's path. Clean breaks no rule. Accepted breaks Rule
	// once, on Line, with a variable spare in a function Total. Added can follow, and
	// breaks Rule once, in a function named Tax.
	File                   string
	Clean, Accepted, Added string
	Rule                   string
	Line                   int
}

// All returns every linter.
func All() []Linter { return []Linter{Ruff(), ESLint(), GolangCI()} }

// Ruff writes absolute file URIs.
func Ruff() Linter {
	return Linter{
		Name: "ruff", Variable: "SAMEFIND_TEST_RUFF",
		Args: []string{"check", "--isolated", "--no-cache", "--select=F841", "--output-format=sarif"},
		File: "my shop/café.py", Rule: "F841", Line: 2,
		Clean:    "def Total():\n    return 1\n",
		Accepted: "def Total():\n    spare = 0\n    return 1\n",
		Added:    "\n\ndef Tax():\n    fresh = 0\n    return 2\n",
	}
}

// ESLint writes absolute file URIs, and lists the results that it suppresses.
// Its SARIF formatter must be installed beside it.
func ESLint() Linter {
	const variable = "SAMEFIND_TEST_ESLINT"
	formatter := filepath.Join(os.Getenv(variable), "../../@microsoft/eslint-formatter-sarif/sarif.js")
	return Linter{
		Name: "ESLint", Variable: variable,
		Args:   []string{"--format", formatter},
		Config: map[string]string{"eslint.config.mjs": `export default [{rules: {"no-unused-vars": "error"}}];`},
		File:   "my shop/café.js", Rule: "no-unused-vars", Line: 2,
		Clean:    "export function Total() {\n  return 1;\n}\n",
		Accepted: "export function Total() {\n  const spare = 0;\n  const quiet = 0; // eslint-disable-line\n  return 1;\n}\n",
		Added:    "\nexport function Tax() {\n  const fresh = 0;\n  return 2;\n}\n",
	}
}

// GolangCI writes relative paths that are not encoded, and a summary after them.
func GolangCI() Linter {
	return Linter{
		Name: "golangci-lint", Variable: "SAMEFIND_TEST_GOLANGCI_LINT",
		Args:   []string{"run", "--no-config", "--allow-parallel-runners", "--enable-only=ineffassign", "--output.sarif.path=stdout"},
		Config: map[string]string{"go.mod": "module example.com/shop\n\ngo 1.22\n"},
		File:   "shop/café menu.go", Rule: "ineffassign", Line: 4,
		Clean:    "package shop\n\nfunc Total() int {\n\treturn 1\n}\n",
		Accepted: "package shop\n\nfunc Total() int {\n\tspare := 5\n\tspare = 1\n\treturn spare\n}\n",
		Added:    "\nfunc Tax() int {\n\tfresh := 5\n\tfresh = 2\n\treturn fresh\n}\n",
	}
}

// TempDir returns a temporary directory by the name that linters will give it.
func TempDir(t *testing.T) string {
	t.Helper()
	dir, err := filepath.EvalSymlinks(t.TempDir())
	require.NoError(t, err)
	return dir
}

// Write writes the project into dir, with the given source.
func (l Linter) Write(t *testing.T, dir, source string) {
	t.Helper()
	file := filepath.Join(dir, l.File)
	require.NoError(t, os.MkdirAll(filepath.Dir(file), 0o750))
	require.NoError(t, os.WriteFile(file, []byte(source), 0o600))
	for name, content := range l.Config {
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600))
	}
}

// Run returns what the linter prints in dir. It skips the test if the linter is
// not installed.
func (l Linter) Run(t *testing.T, dir string) string {
	t.Helper()
	program := os.Getenv(l.Variable)
	if program == "" {
		t.Skipf("set %s to the path of %s", l.Variable, l.Name)
	}
	var stderr bytes.Buffer
	command := exec.CommandContext(t.Context(), program, l.Args...)
	command.Dir, command.Stderr = dir, &stderr
	// A shared cache would give golangci-lint the paths of an earlier directory.
	command.Env = append(command.Environ(), "GOLANGCI_LINT_CACHE="+t.TempDir())
	output, err := command.Output()
	if command.ProcessState.ExitCode() != 1 { // 1 means findings
		require.NoError(t, err, stderr.String())
	}
	return string(output)
}
