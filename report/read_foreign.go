package report

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/samefind/samefind/finding"
)

// formatsRead ends a refusal when the tool is not known.
const formatsRead = "have the tool write SARIF, Checkstyle, Code Climate, rdjson, or a line such as file:line:column: message for each finding"

// foreignFormat is any tool's own JSON or XML. It is refused, with the way to make
// that tool write a format that is read.
type foreignFormat struct{}

type foreignOutput struct {
	kind       byte
	keys       string // as in an opening
	tool, flag string
}

var foreignOutputs = []foreignOutput{
	{'[', "code filename endlocation", "ruff", "--output-format sarif"},
	{'{', "code filename endlocation", "ruff", "--output-format sarif"},
	{'[', "symbol messageid", "pylint", "--output-format text"},
	{'{', "messages statistics", "pylint", "--output-format text"},
	{'{', "file line severity message", "mypy", "its default output, which is text"},
	{'{', "results metrics generatedat", "Bandit", "--format sarif"},
	{'[', "file level code", "ShellCheck or Hadolint", "--format checkstyle"},
	{'{', "comments", "ShellCheck", "--format checkstyle"},
	{'{', "issues report", "golangci-lint", "--output.sarif.path FILE"},
	{'{', "issues stats", "gosec", "-fmt sarif"},
	{'{', "issues errors", "TFLint", "--format sarif"},
	{'{', "code severity location end", "Staticcheck", "-f sarif"},
	{'[', "filepath kind", "actionlint", "-oneline"},
	{'{', "summary diagnostics", "Biome", "--reporter sarif"},
	{'[', "source warnings", "Stylelint", "--formatter unix"},
	{'{', "results errors paths", "Semgrep", "--sarif"},
	{'{', "schemaversion artifactname", "Trivy", "--format sarif"},
	{'{', "matches descriptor", "Grype", "--output sarif"},
	{'[', "ruleid secret", "Gitleaks", "--report-format sarif"},
	{'{', "checktype results", "Checkov", "--output sarif"},
	{'[', "checktype results", "Checkov", "--output sarif"},
	{'{', "metadata files summary", "RuboCop", "--format emacs"},
	{'{', "totals files", "PHP_CodeSniffer or PHPStan", "--report=checkstyle or --error-format=checkstyle"},
	{'{', "reason manifestpath", "Cargo", "--message-format short"},
	{'<', "results", "Cppcheck", "--template gcc"},
	{'<', "pmd", "PMD", "--format sarif"},
	{'<', "BugCollection", "SpotBugs", "-sarif"},
}

func foreignOutputOf(start *opening) int {
	return slices.IndexFunc(foreignOutputs, func(o foreignOutput) bool { return start.is(o.kind, strings.Fields(o.keys)...) })
}

// A run file may have any keys before its findings, so only a whole object tells.
func (foreignFormat) recognises(start *opening) bool {
	return start.whole && foreignOutputOf(start) >= 0
}

func (foreignFormat) read(in *input) (finding.Review, error) {
	output := foreignOutputs[foreignOutputOf(in.start)]
	return finding.Review{}, fmt.Errorf("this looks like output of %s in a format that is not read: run it with %s", output.tool, output.flag)
}

// unknownFormat returns the refusal for JSON or XML in no format.
func unknownFormat(start *opening) error {
	if start.kind == '{' && !slices.Contains(slices.Collect(maps.Values(start.keys)), '[') {
		return errNoFindings
	}
	return errors.New("this is in no format that is read: " + formatsRead +
		"; a bot of your own writes a run file, whose keys \"samefind schema\" prints")
}
