package report_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/samefind/samefind/internal/testkit/lintertest"
	"github.com/samefind/samefind/report"
)

// Each tool is run on a file with one fault, on line 2, and on one with none.
func TestOutputOfRealTools(t *testing.T) {
	const variable = "SAMEFIND_TEST_LINTER_PATH"
	if os.Getenv(variable) == "" {
		t.Skipf("set %s to the directories that hold the linters", variable)
	}
	t.Setenv("PATH", os.Getenv(variable)+string(os.PathListSeparator)+os.Getenv("PATH"))

	type source struct{ name, faulty, clean string }
	var (
		c      = source{"my shop/a.c", "int f(void) {\n  int spare;\n  return 0;\n}\n", "int x;\n"}
		golang = source{"a.go", "package a\nfunc F(x int) int { x = x; return x }\n", "package a\n"}
		script = source{"my shop/a.js", "export function f() {\n  debugger;\n}\n", "export const x = 1;\n"}
		python = source{"my shop/a.py", "def f() -> int:\n    return missing\n", "X = 1\n"}
		shell  = source{"my shop/a.sh", "#!/bin/sh\nspare=1\n", "#!/bin/sh\n"}
		typed  = source{"my shop/a.ts", "export {};\nconst x: number = 's';\n", "export {};\n"}
		yaml   = source{"my shop/a.yaml", "---\na:   1\n", "---\na: 1\n"}
	)
	const golangci = "golangci-lint run --no-config --allow-parallel-runners --enable-only=govet "
	for _, test := range []struct {
		command string
		source
		format report.Format // to name for a clean run
		rule   string
		// refusal is the advice for a format that is not read. Another row tries it.
		refusal string
	}{
		{command: "gcc -Wall -fsyntax-only", source: c, format: "gcc", rule: "-Wunused-variable"},
		{command: "go vet", source: golang, format: "govet"},
		{command: "mypy --cache-dir=" + os.DevNull, source: python, format: "mypy", rule: "name-defined"},
		{command: "flake8 --show-source --statistics", source: python, format: "flake8", rule: "F821"},
		{command: "pylint --persistent=n --disable=C --output-format text", source: python, format: "pylint", rule: "E0602"},
		{command: "tsc --noEmit", source: typed, format: "tsc", rule: "TS2322"},
		{command: "tsc --noEmit --pretty", source: typed, format: "tsc", rule: "TS2322"},
		{command: "shellcheck --format gcc", source: shell, format: "shellcheck", rule: "SC2034"},
		{command: "shellcheck --format checkstyle", source: shell, rule: "ShellCheck.SC2034"},
		{command: "yamllint -f parsable", source: yaml, format: report.Text, rule: "colons"},
		{command: "ruff check -q -n --select F --output-format concise", source: python, format: report.Text, rule: "F821"},
		{command: "ruff check -n --select F --output-format gitlab", source: python, format: report.CodeQuality, rule: "F821"},
		{command: "ruff check -n --select F --output-format sarif", source: python, rule: "F821"},
		{command: "eslint --no-config-lookup --rule no-debugger:2 --format json", source: script, rule: "no-debugger"},
		{command: golangci + "--output.checkstyle.path=stdout", source: golang, rule: "govet"},
		{command: golangci + "--output.code-climate.path=stdout", source: golang, format: report.CodeQuality, rule: "govet"},
		{command: "biome lint --reporter sarif", source: script, rule: "lint/suspicious/noDebugger"},
		{command: "biome lint --reporter rdjson", source: script, rule: "lint/suspicious/noDebugger"},

		{command: "biome lint --reporter json", source: script, refusal: "--reporter sarif"},
		{command: "eslint --no-config-lookup --rule no-debugger:2", source: script, refusal: "eslint --format json"},
		{command: "pylint --persistent=n --output-format json", source: python, refusal: "--output-format text"},
		{command: "ruff check -n --select F", source: python, refusal: "ruff --output-format sarif"},
		{command: "ruff check -n --select F --output-format json", source: python, refusal: "--output-format sarif"},
		{command: "ruff check -n --select F --output-format json-lines", source: python, refusal: "--output-format sarif"},
		{command: "shellcheck", source: shell, refusal: "shellcheck --format gcc"},
		{command: "shellcheck --format json", source: shell, refusal: "--format checkstyle"},
	} {
		t.Run(test.command, func(t *testing.T) {
			dir := lintertest.TempDir(t)
			lint := func(text string) []byte {
				lintertest.Linter{File: test.name, Config: map[string]string{"go.mod": "module a\n"}}.Write(t, dir, text)
				args := append(strings.Fields(test.command), filepath.FromSlash(test.name))
				command := exec.CommandContext(t.Context(), args[0], args[1:]...)
				command.Dir, command.Env = dir, append(os.Environ(), "GOLANGCI_LINT_CACHE="+t.TempDir())
				run := command.Output
				if test.format != "" && test.format != report.CodeQuality {
					run = command.CombinedOutput // Compilers write to standard error.
				}
				output, err := run()
				require.NotNil(t, command.ProcessState, err)
				return output
			}

			output := lint(test.faulty)
			run, err := report.Reader{Root: dir}.Run(output)
			if test.refusal != "" {
				require.ErrorContains(t, err, test.refusal)
				return
			}
			require.NoError(t, err, "%s", output)
			require.Len(t, run.Findings, 1, "%s", output)
			f := run.Clean(dir).Findings[0]
			assert.Equal(t, []any{"", test.name, 2, test.rule}, []any{run.Incomplete, f.Path, f.Line, f.RuleID}, "%s", output)

			output = lint(test.clean)
			run, err = report.Reader{Format: test.format}.Run(output)
			require.NoError(t, err, "%s", output)
			assert.Empty(t, run.Incomplete, "%s", output)
			assert.Empty(t, run.Findings, "%s", output)
		})
	}
}
