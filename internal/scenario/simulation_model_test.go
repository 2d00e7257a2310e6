package scenario_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/provider/providertest"
)

// A bugKind is a line of Python, its mend, the same bug in another style, and what
// reviewers say about it. In each, $v is the function's variable and $n a name of the line's own.
type bugKind struct {
	broken, mended, restyled string
	severity                 finding.Severity
	rules, titles            []string
}

var bugKinds = []bugKind{
	{
		`rows = db.execute("SELECT * FROM $n WHERE id = " + $v)`, `rows = db.execute("SELECT * FROM $n WHERE id = ?", [$v])`,
		`rows = db.execute(f"SELECT * FROM $n WHERE id = {$v}")`, finding.Blocker,
		[]string{"sec.injection", "sql-injection", "CWE-89", "security"},
		[]string{"SQL injection through `$v`", "`$v` is concatenated into the SQL query", "Use a parameterised query for the $n lookup", "Untrusted input reaches db.execute unescaped"},
	},
	{
		`data = open(base_$n + "/" + $v).read()`, `data = open(safe_join(base_$n, $v)).read()`,
		`data = open(os.path.join(base_$n, $v)).read()`, finding.High,
		[]string{"path-traversal", "CWE-22", "security", "input-validation"},
		[]string{"Path traversal through `$v`", "`$v` can escape the base directory", "The file path is built from unchecked input", "Validate the path before opening the file"},
	},
	{
		`store.delete("$n", $v)`, `store.delete_owned("$n", $v, current_user())`,
		`store.delete("$n", $v, cascade=True)`, finding.High,
		[]string{"authorization", "CWE-862", "access-control", "idor"},
		[]string{"Any user can delete any $n", "Missing permission check before delete", "The delete lacks an ownership check", "No authorization when deleting $n records"},
	},
	{
		`mean_$n = sum($v) / len($v)`, `mean_$n = sum($v) / max(len($v), 1)`,
		`mean_$n = float(sum($v)) / len($v)`, finding.Medium,
		[]string{"correctness", "division-by-zero", "CWE-369", "edge-case"},
		[]string{"Division by zero when `$v` is empty", "An empty list raises ZeroDivisionError", "Guard the mean against empty input", "len($v) may be zero in this division"},
	},
	{
		`reply = http.get(url_$n, params=$v)`, `reply = http.get(url_$n, params=$v, timeout=5)`,
		`reply = http.get(url_$n, params=$v, stream=True)`, finding.Low,
		[]string{"reliability", "timeout", "performance", "best-practice"},
		[]string{"The HTTP request has no timeout", "http.get can hang forever", "Set a timeout on the $n request", "A slow server blocks this call without limit"},
	},
}

var simulatedNouns = strings.Fields("orders users carts invoices tickets stock prices labels routes events drafts grades")

// A simLine is a line with an identity, so that its true fate is known.
type simLine struct {
	text, name, comment string
	bug                 *bugKind // set while the line has one
	// had is the bug that was mended on the line, and broken its text before that.
	had    *bugKind
	broken string
}

type simFunc struct {
	name, variable string
	file           *simFile
	lines          []*simLine // the first is its header
}

type simFile struct{ path string }

// A simProject is a pull request's code, which changes at random.
type simProject struct {
	*rand.Rand
	files  []*simFile
	funcs  []*simFunc
	serial int
}

func newSimProject(seed uint64) *simProject {
	p := &simProject{Rand: rand.New(rand.NewPCG(seed, 1))}
	for range 3 {
		p.files = append(p.files, &simFile{p.name() + ".py"})
	}
	for range 6 {
		p.addFunc()
	}
	return p
}

func pickOne[T any](p *simProject, items []T) T { return items[p.IntN(len(items))] }

func (p *simProject) chance(percent int) bool { return p.IntN(100) < percent }

func (p *simProject) name() string {
	p.serial++
	return fmt.Sprint(pickOne(p, simulatedNouns), p.serial)
}

func (p *simProject) plainLine() *simLine {
	return &simLine{name: p.name(), text: pickOne(p, []string{`log.debug("$n", $v)`, `$n = cache.get($v)`, `metrics.count("$n")`, `$n = settings.$n or 0`})}
}

func (p *simProject) brokenLine() *simLine {
	kind := &bugKinds[p.IntN(len(bugKinds))]
	return &simLine{name: p.name(), text: kind.broken, bug: kind}
}

func (p *simProject) addFunc() {
	f := &simFunc{name: "handle_" + p.name(), variable: "arg_" + p.name(), file: pickOne(p, p.files), lines: []*simLine{{text: "def $f($v):"}}}
	for range 4 + p.IntN(6) {
		f.lines = append(f.lines, p.plainLine())
	}
	for range p.IntN(3) {
		p.insert(f, p.brokenLine())
	}
	p.funcs = slices.Insert(p.funcs, p.IntN(len(p.funcs)+1), f)
}

func (p *simProject) insert(f *simFunc, line *simLine) {
	f.lines = slices.Insert(f.lines, 1+p.IntN(len(f.lines)), line)
}

// push makes a few changes of the kinds that pull requests see.
func (p *simProject) push() {
	for range 1 + p.IntN(4) {
		f := pickOne(p, p.funcs)
		line := pickOne(p, f.lines[1:])
		switch p.IntN(15) {
		case 0:
			p.addFunc()
		case 1:
			p.insert(f, p.plainLine())
		case 2:
			p.insert(f, p.brokenLine())
		case 3:
			f.file.path = p.name() + ".py"
		case 4:
			f.file = pickOne(p, p.files)
		case 5:
			f.name = "handle_" + p.name()
		case 6:
			f.variable = "arg_" + p.name()
		case 7:
			line.comment = "  # see " + p.name()
		case 8:
			if line.bug == nil && line.had == nil {
				line.text = p.plainLine().text
			}
		case 9, 10:
			p.editAroundBug(f)
		case 11:
			if i := slices.IndexFunc(f.lines, func(l *simLine) bool { return l.had != nil }); i >= 0 {
				line = f.lines[i]
				line.text, line.bug, line.had = line.broken, line.had, nil
			}
		default:
			if i := slices.IndexFunc(f.lines, func(l *simLine) bool { return l.bug != nil }); i >= 0 {
				line = f.lines[i]
				line.text, line.broken, line.bug, line.had = line.bug.mended, line.text, nil, line.bug
			}
		}
	}
}

// editAroundBug edits a line that has a bug, and leaves the bug.
func (p *simProject) editAroundBug(f *simFunc) {
	broken := slices.DeleteFunc(slices.Clone(f.lines), func(l *simLine) bool { return l.bug == nil })
	if len(broken) == 0 {
		return
	}
	line := pickOne(p, broken)
	_, value, assigns := strings.Cut(line.text, " = ")
	if !assigns {
		value = line.text
	}
	switch p.IntN(4) {
	case 0:
		line.text = strings.Replace(line.text, value, "await "+strings.TrimPrefix(value, "await "), 1)
	case 1:
		line.text = "result_$n = " + value
	case 2:
		line.name = p.name()
	default:
		line.text = line.bug.restyled
	}
}

func (f *simFunc) expand(text string, line *simLine) string {
	return strings.NewReplacer("$f", f.name, "$v", f.variable, "$n", line.name).Replace(text)
}

// review renders the project, and reports its bugs as a model does. It skips
// 30%, regrades 13%, relabels 57%, mislocates 25%, and draws each title anew.
func (p *simProject) review() (files providertest.Files, findings []finding.Finding, truth []*simLine) {
	files = providertest.Files{}
	for _, f := range p.funcs {
		path := f.file.path
		first := strings.Count(files[path], "\n") + 1
		for i, line := range f.lines {
			files[path] += strings.Repeat("    ", min(i, 1)) + f.expand(line.text+line.comment, line) + "\n"
			if line.bug == nil || p.chance(30) {
				continue
			}
			severity, rule, at := line.bug.severity, line.bug.rules[0], i
			if p.chance(13) {
				severity = min(severity-1+finding.Severity(2*p.IntN(2)), finding.Blocker)
			}
			if p.chance(57) {
				rule = pickOne(p, line.bug.rules[1:])
			}
			if p.chance(25) {
				at = min(max(i+pickOne(p, []int{-2, -1, 1, 2}), 0), len(f.lines)-1)
			}
			findings = append(findings, reportAt(path, first+at, severity, rule, f.expand(pickOne(p, line.bug.titles), line)))
			truth = append(truth, line)
		}
		files[path] += "\n\n"
	}
	return files, findings, truth
}
