package doctest_test

import (
	"go/doc"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/samefind/samefind/baseline"
	"github.com/samefind/samefind/code"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/gating"
	"github.com/samefind/samefind/internal/testkit/doctest"
	"github.com/samefind/samefind/policy"
	"github.com/samefind/samefind/report"
)

// The snippets that call the command are tested in the module "integration".

const root = "../../.."

// filesMatching returns the text of the module's files whose path matches, by path.
func filesMatching(t *testing.T, pattern string) map[string]string {
	files, wanted, module := map[string]string{}, regexp.MustCompile(pattern), os.DirFS(root)
	require.NoError(t, fs.WalkDir(module, ".", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && path != "." && strings.HasPrefix(entry.Name(), "."):
			return fs.SkipDir
		case entry.IsDir() || !wanted.MatchString(path):
			return nil
		}
		data, err := fs.ReadFile(module, path)
		files[path] = string(data)
		return err
	}))
	return files
}

// codeThatRuns returns the programs under examples that have a test, and the
// files of Examples up to the first that go test only compiles.
func codeThatRuns(t *testing.T) (sources []string) {
	programs := filesMatching(t, `^examples/[^/]+/main(_test)?\.go$`)
	for path, src := range programs {
		if _, tested := programs[strings.TrimSuffix(path, ".go")+"_test.go"]; tested {
			sources = append(sources, src)
		}
	}
	for path, src := range filesMatching(t, `(^|/)example\w*_test\.go$`) {
		file, err := parser.ParseFile(token.NewFileSet(), path, src, parser.ParseComments)
		require.NoError(t, err)
		for _, example := range doc.Examples(file) {
			if example.Output == "" && !example.EmptyOutput {
				src = src[:min(len(src), int(example.Code.Pos()-file.FileStart))]
			}
		}
		sources = append(sources, src)
	}
	return sources
}

var margins = regexp.MustCompile(`[ \t\r]*\n[ \t]*`)

func unindented(text string) string { return margins.ReplaceAllString("\n"+text, "\n") }

func TestGoSnippetsStandInCodeThatRuns(t *testing.T) {
	all := unindented(strings.Join(codeThatRuns(t), "\x00"))
	for _, block := range doctest.Blocks(t, root) {
		if block.Language == "go" && !strings.Contains(all, unindented(block.Text)) {
			t.Errorf("%s: the snippet is in no Example that has output, and in no tested program under examples", block.Place)
		}
	}
}

func TestDataSnippetsAreReadAsTheyStand(t *testing.T) {
	// A format with no reader of its own here is shown by a fixture of its package.
	var fixtures []string
	for _, text := range filesMatching(t, `/testdata/.*\.json$`) {
		fixtures = append(fixtures, compact(text))
	}
	for _, block := range doctest.Blocks(t, root) {
		t.Run(block.Place, func(t *testing.T) {
			data := []byte(block.Text)
			is := func(language, sign string) bool {
				return block.Language == language && strings.Contains(block.Text, sign)
			}
			switch {
			case is("yaml", "version: 1\n"):
				_, err := policy.Parse(block.Place, data, nil)
				assert.NoError(t, err)
			case is("json", `"findings"`):
				_, err := report.ReadRun(data)
				assert.NoError(t, err)
			case is("json", `"disposition"`):
				run, err := report.ReadRun([]byte(`{"findings": [], "priorFindingDispositions": [` + block.Text + `]}`))
				require.NoError(t, err)
				assert.NotEmpty(t, run.Dispositions[0].Evidence[0].Text)
			case is("json", `"entries"`):
				b, err := baseline.Parse(data)
				require.NoError(t, err)
				encoded, err := b.Encode()
				require.NoError(t, err)
				assert.Equal(t, block.Text, string(encoded))
			case is("json", ""):
				assert.True(t, slices.Contains(fixtures, compact(block.Text)), "it is no run file, disposition, baseline or fixture")
			case is("python", gating.Keyword):
				assertMarkersWork(t, block.Text)
			}
		})
	}
}

func compact(text string) string {
	value := jsontext.Value(text)
	if value.Compact() != nil {
		return text
	}
	return string(value)
}

// assertMarkersWork relies on this: with no findings, each marker that works is
// reported as unused.
func assertMarkersWork(t *testing.T, src string) {
	tree := code.NewTree(map[string]code.Content{"a.py": {Presence: code.Present, Data: []byte(src)}}, nil)
	notices := policy.Gate{}.Decide([]finding.Run{{}}, nil, code.Change{After: tree}).Notices
	assert.Len(t, notices, strings.Count(src, gating.Keyword))
	for _, notice := range notices {
		assert.Contains(t, notice.Message, "unused")
	}
}

var (
	codeSpan    = regexp.MustCompile("`[^`]*`")
	link        = regexp.MustCompile(`\]\(([^):\s]+)\)`) // with no scheme
	heading     = regexp.MustCompile(`(?m)^#+ (.*)$`)
	punctuation = regexp.MustCompile(`[^\pL\pN _-]`)
)

func TestLinksResolve(t *testing.T) {
	for _, page := range doctest.Pages(t, root) {
		for _, match := range link.FindAllStringSubmatch(codeSpan.ReplaceAllString(page.Prose, ""), -1) {
			name, anchor, _ := strings.Cut(match[1], "#")
			target := page.Path
			if name != "" {
				target = filepath.Join(filepath.Dir(page.Path), name)
			}
			if _, err := os.Stat(target); assert.NoError(t, err, page.Path) && anchor != "" {
				assert.Contains(t, anchors(doctest.Read(t, target)), anchor, "%s links to %s", page.Path, match[1])
			}
		}
	}
}

// anchors returns the names that GitHub gives to a page's headings.
func anchors(page doctest.Page) (names []string) {
	for _, match := range heading.FindAllStringSubmatch(page.Prose, -1) {
		names = append(names, strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(match[1]), ""), " ", "-"))
	}
	return names
}
