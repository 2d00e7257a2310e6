package scenario_test

import (
	"cmp"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/samefind/samefind"
	"github.com/samefind/samefind/baseline"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/policy"
	"github.com/samefind/samefind/provider"
	"github.com/samefind/samefind/provider/providertest"
)

// A linted revision is files in which a line that ends in "«" is flagged, up to the next that
// ends in "»". A message may follow the "«".
type linted struct {
	files         providertest.Files
	rule, version string
	category      string
	severity      finding.Severity
	column        int
}

func inFile(path, text string) linted { return linted{files: providertest.Files{path: text}} }

// at returns the files without their marks, and a review of them.
func (l linted) at(head string) (providertest.Files, finding.Review) {
	files, review := providertest.Files{}, lintedAt(head)
	run := &review.Runs[0]
	run.Version, run.Category = l.version, l.category
	for _, path := range slices.Sorted(maps.Keys(l.files)) {
		for n, line := range strings.Split(l.files[path], "\n") {
			line, message, flagged := strings.Cut(line, " «")
			if flagged {
				f := reportAt(path, n+1, cmp.Or(l.severity, finding.High), cmp.Or(l.rule, "R1"), cmp.Or(message, "Unsafe"))
				f.Column = l.column
				run.Findings = append(run.Findings, f)
			}
			line, ends := strings.CutSuffix(line, " »")
			if files[path] += line + "\n"; ends {
				run.Findings[len(run.Findings)-1].EndLine = n + 1
			}
		}
	}
	return files, review
}

// A project has a baseline that goes through its file at each step.
type project struct {
	t        *testing.T
	source   providertest.Source
	accepted *baseline.Baseline
}

func newProject(t *testing.T, first linted) *project {
	p := &project{t: t, source: providertest.Source{}}
	p.update(first, samefind.BaselineOptions{})
	return p
}

func (p *project) update(l linted, opts samefind.BaselineOptions) samefind.BaselineUpdate {
	var review finding.Review
	p.source["base"], review = l.at("base")
	opts.Baseline = p.accepted
	update, err := samefind.Tracker{Source: p.source}.Baseline(p.t.Context(), review, opts)
	require.NoError(p.t, err)
	file, err := update.Baseline.Encode()
	require.NoError(p.t, err)
	stored, err := baseline.Parse(file)
	require.NoError(p.t, err)
	p.accepted = &stored
	return update
}

// active returns the lines of the findings that count.
func (p *project) active(l linted, base string, gate samefind.Gate) (lines []int) {
	var review finding.Review
	p.source["head"], review = l.at("head")
	checked, err := samefind.Tracker{Source: p.source}.Check(p.t.Context(), review, samefind.CheckOptions{Scope: samefind.Scope{Base: base}, Gate: gate})
	require.NoError(p.t, err)
	for _, r := range checked.Rulings {
		if r.State == policy.Active {
			lines = append(lines, r.Record.Line)
		}
	}
	assert.Equal(p.t, lines == nil, checked.Passed)
	return lines
}

// wantActive checks a change in each way that its base's findings can be given.
func wantActive(t *testing.T, reason string, before, after linted, lines ...int) {
	t.Helper()
	p := newProject(t, before)
	_, against := before.at("")
	assert.Equal(t, lines, p.active(after, "", samefind.Gate{Baseline: p.accepted}), reason)
	assert.Equal(t, lines, p.active(after, "base", samefind.Gate{Baseline: p.accepted}), "with a base: %s", reason)
	assert.Equal(t, lines, p.active(after, "base", samefind.Gate{Against: &against}), "against its run: %s", reason)
}

const (
	loadFunc   = "def load(path):\n    raw = read(path)\n    check(raw)\n    return eval(raw) «\n\n"
	mendedFunc = "def load(path):\n    raw = read(path)\n    check(raw)\n    return json.loads(raw)\n\n"
	uploadFunc = "def upload(request):\n    raw = request.body\n    check(raw)\n    return eval(raw) «\n\n"
)

func TestABaselineFollowsUntouchedCodeAndNoCopyOfIt(t *testing.T) {
	const pod = "kind: Pod\nmetadata:\n  name: %s\nspec:\n  hostname: box\n%s---\n"
	const open, closed = "  securityContext:\n    privileged: true «\n", "  securityContext:\n    privileged: false\n"
	const bucket = "resource \"bucket\" %q {\n  region = var.region\n  acl = %s\n}\n"
	const hosts = "{\n  \"prod\": {\n    \"db\": {\n      \"verify\": %s\n    },\n    \"cache\": {\n      \"verify\": %s\n    }\n  }\n}"
	f := fmt.Sprintf
	for _, test := range []struct {
		reason, path, before, after string
		active                      []int
	}{
		{"all around it changed", "a.py", loadFunc, "import os\ndef load(source, mode):\n    with lock:\n        log(mode)\n    return eval(raw) «\nX = [1, 2, 3]", nil},
		{"mended, and made again in a new function", "a.py", loadFunc, mendedFunc + uploadFunc, []int{9}},
		{"or in one above", "a.py", loadFunc, uploadFunc + mendedFunc, []int{4}},
		{"mended at the top level", "a.py", "raw = read()\nvalue = eval(raw) «", "raw = read()\nvalue = 1\ndef f(raw):\n    value = eval(raw) «", []int{4}},
		{"copied to a function above", "a.py", loadFunc, strings.Replace(loadFunc, "load", "fetch", 1) + loadFunc, []int{4}},
		{"copied, and the original silenced", "a.py", loadFunc, strings.Replace(loadFunc, " «\n", "  # noqa\n    log()\n    return eval(raw) «\n", 1), []int{6}},
		{"extracted to a function that it calls", "a.py", loadFunc, "def load(path):\n    return parse(read(path))\n\ndef parse(raw):\n    check(raw)\n    return eval(raw) «", nil},
		{"a callback around it got a name", "a.js", "it(() => {\n  on(() => {\n    eval(raw); «\n  });\n});", "it(() => {\n  function handle() {\n    eval(raw); «\n  }\n});", nil},
		{"another object", "k.yaml", f(pod, "web", open) + f(pod, "api", closed), f(pod, "web", closed) + f(pod, "api", open), []int{15}},
		{"another object, and the old block is gone", "k.yaml", f(pod, "web", open), f(pod, "web", "") + f(pod, "api", open), []int{13}},
		{"an object was added above", "k.yaml", f(pod, "web", open), f(pod, "api", open) + f(pod, "web", open), []int{7}},
		{"an object was renamed", "k.yaml", f(pod, "web", open), f(pod, "site", open), nil},
		{"another resource", "a.tf", f(bucket, "a", `"public" «`), f(bucket, "a", `"private"`) + f(bucket, "b", `"public" «`), []int{7}},
		{"another key", "a.json", f(hosts, "false «", "true"), f(hosts, "true", "false «"), []int{7}},
	} {
		wantActive(t, test.reason, inFile(test.path, test.before), inFile(test.path, test.after), test.active...)
	}
}

func TestAnEntryIsFollowedToTheBaseAndThenThroughTheChange(t *testing.T) {
	const first, second = "    step(1)\n    assert ok «\n", "    step(2)\n    assert ok «\n"
	p := newProject(t, inFile("a.py", "def test():\n"+first))
	drifted := "import a\nimport b\nimport c\ndef test():\n    prepare(db, cache)\n    assert ok «\n    finish(db)\n"
	p.source["base"], _ = inFile("a.py", drifted).at("base")
	now := inFile("a.py", strings.Replace(drifted, "    prepare", second+"    prepare", 1))
	assert.Equal(t, []int{6}, p.active(now, "base", samefind.Gate{Baseline: p.accepted}))
}

// A baseline is not rewritten when code only shifts, so an entry's line may hold a copy.
func TestAChangeElsewhereIsNeverBlamed(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		var lines []string
		for range 30 {
			lines = append(lines, [...]string{"use(ctx) «", "use(ctx)", "step(1)", "step(2)", "done()"}[random.IntN(5)])
		}
		p := newProject(t, inFile("a.js", strings.Join(lines, "\n")))
		shifted := inFile("a.js", strings.Repeat("\n", random.IntN(6))+strings.Join(lines, "\n"))
		p.update(shifted, samefind.BaselineOptions{})
		require.Empty(t, p.active(shifted, "base", samefind.Gate{Baseline: p.accepted}), shifted.files)
		appended := inFile("a.js", shifted.files["a.js"]+"\nend()")
		require.Empty(t, p.active(appended, "base", samefind.Gate{Baseline: p.accepted}), shifted.files)
	}
}

func TestEditsThatEachPassDoNotAddUp(t *testing.T) {
	const first, last = "def first(client):\n    return client.post(URL, retries=2)\n", "\n    return make(verify=False).get(URL)\n"
	p := newProject(t, inFile("a.py", first+"@retry(times=3)\nasync def second(): «"+last))
	edited := inFile("a.py", first+"def second(): «"+last)
	require.Empty(t, p.active(edited, "base", samefind.Gate{Baseline: p.accepted}))

	p.source["base"], _ = edited.at("base")
	now := inFile("a.py", "def first(client):\n    yield from Pool[4] or []\ndef second(): «\n    yield from PAGES[1:] + EXTRA[2:] + LAST[3:]")
	require.NotEmpty(t, p.active(now, "", samefind.Gate{Baseline: p.accepted}), "the entry alone is too far from it")
	assert.Empty(t, p.active(now, "base", samefind.Gate{Baseline: p.accepted}))
}

func TestASeriousFindingIsNotAcceptedWithNewInputs(t *testing.T) {
	const head = "def go(req, safe):\n    log(req)\n"
	for _, test := range []struct {
		reason, before, after string
		active                []int
	}{
		{"a constant became an input", `    run("ls /tmp", shell=True) «`, `    run(req, shell=True) «`, []int{3}},
		{"one name became another", `    run("ls " + safe, shell=True) «`, `    run("ls " + req, shell=True) «`, []int{3}},
		{"on a later line", "    run( «\n        'ls',\n        shell=True) »", "    run( «\n        f'ls {req}',\n        shell=True) »", []int{3}},
		{"in a long string", "    run(f''' «\nls\n''') »", "    run(f''' «\nls {req}\n''') »", []int{3}},
		{"a constant was added", `    run(safe, shell=True) «`, `    run(safe, shell=True, timeout=5) «`, nil},
		{"a variable was renamed", "    a = 1\n    run(a, shell=True) «", "    b = 1\n    run(b, shell=True) «", nil},
		{"it was wrapped", `    run(safe, shell=True) «`, "    run( «\n        safe,\n        shell=True,\n    ) »", nil},
		{"an import gained a name", "from a import ( «\n    b,\n) »", "from a import ( «\n    b,\n    c,\n) »", nil},
		{"a flagged block gained a statement", "    if safe: «\n        a() »", "    if safe: «\n        b(req)\n        a() »", nil},
		{"a flagged definition gained a parameter", "    def inner(a, b): «\n        pass", "    def inner(a, b, c): «\n        pass", nil},
	} {
		before, after := inFile("a.py", head+test.before), inFile("a.py", head+test.after)
		wantActive(t, test.reason, before, after, test.active...)
	}
	before, after := inFile("a.py", head+"    print(safe, end='') «"), inFile("a.py", head+"    print(safe, req, end='') «")
	before.severity, after.severity = finding.Low, finding.Low
	wantActive(t, "it is not serious", before, after)
}

func TestAFindingAtTheTopIsAboutTheFile(t *testing.T) {
	before, after := inFile("deps.txt", "beta==2 «zeta 1.2.0 has a flaw\nzeta==1.2.0"), inFile("deps.txt", "alpha «zeta 1.2.0 has a flaw\nbeta==2\nzeta==1.2.0")
	before.column, after.column = 1, 1
	wantActive(t, "the first line changed", before, after)

	before.files, after.files = providertest.Files{"a.py": "print(a) «"}, providertest.Files{"a.py": "print(b) «\nprint(a) «"}
	wantActive(t, "unless it is still reported on its own line", before, after, 1)
	before.rule, after.rule = "hardcoded-password", "hardcoded-password"
	before.files, after.files = providertest.Files{"a.py": "password = 'tulipmarmot71' «"}, providertest.Files{"a.py": "token = 'walnutheron93' «"}
	wantActive(t, "or is a secret", before, after, 1)
}

func TestMessagesAndVersions(t *testing.T) {
	saying := func(rule, version, message string) linted {
		l := inFile("a.py", "import os\ndef f(a): «"+message+"\n    pass")
		l.rule, l.version = rule, version
		return l
	}
	before := saying("C1", "1.0", "too complex (21 > 10) for a|b in /home/ann/x.py")
	wantActive(t, "what varies", before, saying("C1", "1.0", "too complex (11 > 10) for b|a in /ci/x.py"))
	wantActive(t, "a worse metric", before, saying("C1", "1.0", "too complex (22 > 10) for a|b in /ci/x.py"), 2)
	before = saying("C1", "1.0", "Port 22 is open")
	wantActive(t, "another subject", before, saying("C1", "1.0", "Port 21 is open"), 2)
	wantActive(t, "another rule", before, saying("C2", "1.0", "Port 22 is open"), 2)
	wantActive(t, "a renamed rule", before, saying("C2", "2.0", "Port 22 is open"))
	wantActive(t, "a reworded message", before, saying("C1", "2.0", "Anyone can reach port 22"))
	wantActive(t, "a new rule", before, saying("C2", "2.0", "No docstring"), 2)
}

func TestEntriesAreRefreshedAndAcceptNothingMore(t *testing.T) {
	saying := func(header string, complexity int) linted {
		return inFile("a.py", fmt.Sprintf("%s «too complex (%d > 10)\n    pass", header, complexity))
	}
	p := newProject(t, saying("def f(a, b):", 30))
	p.accepted.Entries[0].Reason = "legacy"
	id := p.accepted.Entries[0].ID

	assert.False(t, p.update(saying("\n\ndef f(a, b):", 30), samefind.BaselineOptions{}).Changed(), "it only shifted")
	assert.Equal(t, 1, p.update(saying("def f(a, b, c):", 20), samefind.BaselineOptions{}).Refreshed)
	worse := saying("def f(a, b, c):", 25)
	update := p.update(worse, samefind.BaselineOptions{})
	assert.Equal(t, []int{0, 1}, []int{update.Refreshed, update.Pending}, "the metric is held to its best")
	assert.Equal(t, []int{1}, p.active(worse, "", samefind.Gate{Baseline: p.accepted}))

	p.update(worse, samefind.BaselineOptions{Accept: true})
	assert.Empty(t, p.active(worse, "", samefind.Gate{Baseline: p.accepted}))
	require.Len(t, p.accepted.Entries, 1)
	assert.Equal(t, []string{id, "legacy"}, []string{p.accepted.Entries[0].ID, p.accepted.Entries[0].Reason})
}

func TestOnlyChangedCodeIsPrunedUnasked(t *testing.T) {
	const method = "class %s:\n    def get(self, key): «\n        return self.%[1]s[key]\n"
	p := newProject(t, inFile("a.py", fmt.Sprintf(method, "A")+fmt.Sprintf(method, "B")+loadFunc))
	now := inFile("a.py", fmt.Sprintf(method, "A")+strings.Replace(loadFunc, " «", "", 1))
	update := p.update(now, samefind.BaselineOptions{})
	assert.Equal(t, []int{1, 1}, []int{update.Pruned, update.Stale}, "a method that is gone does not live on in its twin")
	assert.Equal(t, 1, p.update(now, samefind.BaselineOptions{Prune: true}).Pruned)
}

func TestWithABaselineAnyNewFindingOfALinterClosesTheGate(t *testing.T) {
	warned := lintedAt("", reportAt("a.py", 1, finding.Low, "R1", "Use of eval"))
	reviewed := finding.Review{Runs: []finding.Run{runOn("", warned.Runs[0].Findings...)}}
	clean, empty := lintedAt(""), &baseline.Baseline{}
	for _, test := range []struct {
		reason string
		review finding.Review
		gate   samefind.Gate
		passed bool
	}{
		{"an empty baseline", warned, samefind.Gate{Baseline: empty}, false},
		{"a clean base", warned, samefind.Gate{Against: &clean}, false},
		{"neither", warned, samefind.Gate{}, true},
		{"a model's finding", reviewed, samefind.Gate{Baseline: empty}, true},
		{"the policy sets a limit", warned, samefind.Gate{Baseline: empty, Policy: &policy.Policy{Total: new(1)}}, true},
		{"the policy allows it", warned, samefind.Gate{Baseline: empty, Policy: &policy.Policy{Allow: policy.Selector{Paths: []string{"a.py"}}}}, true},
	} {
		checked, err := samefind.Tracker{}.Check(t.Context(), test.review, samefind.CheckOptions{Gate: test.gate})
		require.NoError(t, err)
		assert.Equal(t, test.passed, checked.Passed, test.reason)
	}
}

func TestAgainstNeedsTheBasesCode(t *testing.T) {
	source := providertest.Source{}
	var review, against finding.Review
	source["base"], against = inFile("a.py", loadFunc).at("")
	source["head"], review = inFile("a.py", mendedFunc+uploadFunc).at("head")
	for _, test := range []struct {
		source     provider.Source
		head, base string
		refused    bool
	}{{source, "", "", true}, {source, "gone", "", true}, {nil, "base", "", true}, {source, "base", "", false}, {source, "build-7", "base", false}} {
		against.Runs[0].Head = test.head
		opts := samefind.CheckOptions{Scope: samefind.Scope{Base: test.base}, Gate: samefind.Gate{Against: &against}}
		checked, err := samefind.Tracker{Source: test.source}.Check(t.Context(), review, opts)
		assert.Equal(t, test.refused, err != nil, "%+v: %v", test, err)
		assert.False(t, checked.Passed, test)
	}

	against.Runs[0].Incomplete = "it crashed"
	_, err := samefind.Tracker{}.Check(t.Context(), lintedAt(""), samefind.CheckOptions{Gate: samefind.Gate{Against: &against}})
	assert.ErrorIs(t, err, policy.ErrIncomplete)
}

func TestTheJobsOfAMatrixReportOneFinding(t *testing.T) {
	job := lintedAt("", reportAt("a.py", 1, finding.High, "R1", "Unsafe"))
	both := finding.Review{Runs: slices.Concat(job.Runs, job.Runs)}
	checked, err := samefind.Tracker{}.Check(t.Context(), both, samefind.CheckOptions{})
	require.NoError(t, err)
	assert.Len(t, checked.Rulings, 1)
}

// The first release wrote the file. It had other symbols for data, and stored no metric.
func TestALintersEntriesOfVersion1StillHold(t *testing.T) {
	frozen, err := os.ReadFile("testdata/linter-v1.json")
	require.NoError(t, err)
	accepted, err := baseline.Parse(frozen)
	require.NoError(t, err)
	const pod = "kind: Pod\nmetadata:\n  name: %s\nspec:\n  a: [1, 2, 3]\n  privileged: true «\n  b: [4, 5, 6]\n---\n"
	now := linted{files: providertest.Files{
		"pods.yaml": fmt.Sprintf(pod+pod, "web", "api"),
		"main.tf":   "resource \"bucket\" \"logs\" {\n  tags = local.tags\n  acl = \"public\" «\n  region = var.region\n}",
		"app.py":    "import os\ndef f(a): «too complex (22 > 10)\n    pass",
	}}
	p := &project{t: t, source: providertest.Source{}, accepted: &accepted}
	assert.Equal(t, []int{2}, p.active(now, "", samefind.Gate{Baseline: p.accepted}))
	update := p.update(now, samefind.BaselineOptions{})
	assert.Equal(t, []int{3, 1, 0}, []int{update.Refreshed, update.Pending, update.Pruned})
}
