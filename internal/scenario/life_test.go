package scenario_test

import (
	"context"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/samefind/samefind"
	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/testkit/giteatest"
	"github.com/samefind/samefind/provider"
	"github.com/samefind/samefind/provider/gitea"
	"github.com/samefind/samefind/provider/providertest"
)

// A problem is in the code for as long as its flagged text is.
type problem struct {
	flagged string
	// fix replaces the first of each pair of texts by the second.
	fix []string
}

var lifeProblems = map[string]problem{
	"sql":       {`= '%s'" % customer`, []string{`= '%s'" % customer`, `= ?"`, "execute(sql)", "execute(sql, (customer,))"}},
	"default":   {"discounts=[]", []string{"discounts=[]):\n", "discounts=None):\n    discounts = list(discounts or ())\n"}},
	"float":     {flagged: "float(invoice.amount)"},
	"zero":      {"days / len(late)\n", []string{"days / len(late)", "days / len(late) if late else 0"}},
	"card":      {"card.number,", []string{"card.number,", "card.last_four,"}},
	"timeout":   {flagged: "requests.post("},
	"retry":     {`"amount": amount})`, []string{`"amount": amount})`, `"amount": amount, "key": key})`, "    for attempt", "    key = new_idempotency_key()\n    for attempt"}},
	"naive":     {flagged: "datetime.now()"},
	"traversal": {`filepath.Join("/srv/exports", name)`, []string{`http.ServeFile(w, r, filepath.Join("/srv/exports", name))`, `http.ServeFileFS(w, r, exports, name)`}},
	"race":      {"downloads[name]++", []string{"downloads[name]++", "downloads.Add(name, 1)", "map[string]int{}", `expvar.NewMap("downloads")`}},
	"leak":      {"os.Open(path)", []string{"\treturn csv", "\tf.Close()\n\treturn csv"}}, // a bad fix, which brings the next
	"early":     {"\tf.Close()", []string{"\tf.Close()", "\tdefer f.Close()"}},
	"bounds":    {"rows[start : start+size]", []string{"rows[start : start+size]", "rows[min(start, len(rows)):min(start+size, len(rows))]"}},
	"xss":       {"row.innerHTML", []string{"row.innerHTML = `<b>${item.name}</b>", "row.textContent = `${item.name}"}},
	"await":     {"items.forEach(async", []string{"items.forEach(async", "await Promise.all(items.map(async", "  });\n  return { saved", "  }));\n  return { saved"}},
	"sort":      {"prices.sort()[0]", []string{"prices.sort()[0]", "Math.min(...prices)"}},
}

// lifePushes are what the author does before each review.
var lifePushes = []struct {
	fixes, reverts []string
	edits          []string // pairs, as in a fix
	renames        map[string]string
	squash         bool
}{
	{},
	{edits: []string{"import logging\n", "\"\"\"Invoices and payments.\"\"\"\n\nimport logging\n", "func Download", "// Download serves one export.\nfunc Download"}},
	{fixes: []string{"sql"}, edits: []string{"RATES = {}\n", "RATES = {}\n\n\ndef loyalty_discount(invoices):\n    return min(len(invoices), 10)\n"}},
	{fixes: []string{"card", "traversal", "leak"}, edits: []string{"renderItem", "appendItem"}},
	{fixes: []string{"default", "xss"}, renames: map[string]string{"cart.js": "web/basket.js"}},
	{fixes: []string{"zero", "early", "bounds"}, reverts: []string{"sql"}, squash: true},
	{fixes: []string{"await"}, edits: []string{"def is_overdue(invoice):\n", "def is_overdue(invoice):\n    \"\"\"Whether to send a reminder.\"\"\"\n"}},
	{fixes: []string{"sql", "retry", "race", "sort"}},
}

// A life is a pull request of 16 problems and 8 pushes, whose reviewer rewords, relabels,
// misplaces and skips its findings.
type life struct {
	*testing.T
	files map[string]string
	// problemOf names the problem of each report, by its title.
	problemOf map[string]string
	fixed     map[string]bool
}

func newLife(t *testing.T) *life {
	l := &life{T: t, files: map[string]string{}, problemOf: map[string]string{}, fixed: map[string]bool{}}
	for _, name := range []string{"billing.py", "export.go.txt", "cart.js"} {
		l.files[strings.TrimSuffix(name, ".txt")] = l.read(name)
	}
	return l
}

func (l *life) read(name string) string {
	data, err := os.ReadFile("testdata/life/" + name)
	require.NoError(l, err)
	return string(data)
}

func (l *life) replace(pairs ...string) {
	for pair := range slices.Chunk(pairs, 2) {
		path, _ := l.find(pair[0])
		l.files[path] = strings.Replace(l.files[path], pair[0], pair[1], 1)
	}
}

func (l *life) find(text string) (path string, line int) {
	for path, source := range l.files {
		if before, _, ok := strings.Cut(source, text); ok {
			return path, 1 + strings.Count(before, "\n")
		}
	}
	require.FailNow(l, "no file has "+text)
	return "", 0
}

// edit makes the changes of a push.
func (l *life) edit(push int) {
	p := lifePushes[push]
	for _, name := range p.fixes {
		l.replace(lifeProblems[name].fix...)
		l.fixed[name] = true
	}
	for _, name := range p.reverts {
		undo := slices.Clone(lifeProblems[name].fix)
		slices.Reverse(undo)
		l.replace(undo...)
		l.fixed[name] = false
	}
	l.replace(p.edits...)
	for from, to := range p.renames {
		l.files[to], l.files[from] = l.files[from], ""
	}
}

func (l *life) review(push int) finding.Review {
	run := finding.Run{Producer: "review-bot"}
	for line := range strings.Lines(l.read("reports.txt")) {
		columns := strings.Split(strings.TrimSpace(line), " | ")
		if columns[0] != strconv.Itoa(push+1) {
			continue
		}
		off, err := strconv.Atoi(columns[2])
		require.NoError(l, err)
		path, number := l.find(lifeProblems[columns[1]].flagged)
		l.problemOf[columns[5]] = columns[1]
		run.Findings = append(run.Findings, finding.Finding{
			Location: finding.Location{Path: path, Line: number + off},
			Severity: finding.ParseSeverity(columns[3]), RuleID: columns[4], Title: columns[5], Body: columns[6],
		})
	}
	return finding.Review{Runs: []finding.Run{run}}
}

// A lifeOutcome is how a pull request ends.
type lifeOutcome struct {
	// threads has the problems that were put in each thread.
	threads [][]string
	// fixedButBlocking and lost name the problems on which the gate is wrong.
	fixedButBlocking, lost []string
}

// live publishes each review, and requires that a rerun writes nothing.
func (l *life) live(tracker samefind.Tracker, forge provider.Forge, push func(files map[string]string, squash bool)) (end lifeOutcome) {
	problemsOf := map[string][]string{} // by ID
	var published samefind.Publication
	for i := range lifePushes {
		if l.edit(i); i > 0 {
			push(l.files, lifePushes[i].squash)
			maps.DeleteFunc(l.files, func(_, source string) bool { return source == "" })
		}
		review := l.review(i)
		var err error
		published, err = tracker.Publish(l.Context(), forge, review, samefind.PublishOptions{})
		require.NoError(l, err)
		for _, e := range published.Result.Entries {
			for _, at := range e.Current {
				problemsOf[e.ID] = append(problemsOf[e.ID], l.problemOf[review.Runs[0].Findings[at].Title])
			}
		}
		again, err := tracker.Publish(l.Context(), forge, review, samefind.PublishOptions{})
		require.NoError(l, err)
		require.Empty(l, again.Writes, "an unchanged rerun of push %d", i+1)
	}

	for _, link := range published.Threads {
		var held []string
		for _, id := range link.IDs {
			held = append(held, problemsOf[id]...)
		}
		end.threads = append(end.threads, slices.Compact(slices.Sorted(slices.Values(held))))
	}
	counting := map[string]bool{}
	for _, r := range published.Gate.Rulings {
		name := l.problemOf[r.Title]
		if counting[name] = counting[name] || r.Open(); r.Blocking && l.fixed[name] {
			end.fixedButBlocking = append(end.fixedButBlocking, name)
		}
	}
	for name := range lifeProblems {
		if !l.fixed[name] && !counting[name] {
			end.lost = append(end.lost, name)
		}
	}
	l.Logf("%d threads for %d problems: %v; fixed but blocking: %v", len(end.threads), len(lifeProblems), end.threads, end.fixedButBlocking)
	return end
}

func (l *life) inMemory(tracker samefind.Tracker) lifeOutcome {
	forge := providertest.NewForge(nil)
	forge.Push(l.files)
	return l.live(tracker, forge, func(files map[string]string, squash bool) {
		if forge.Push(files); squash {
			forge.Rebase(nil)
		}
	})
}

func (l *life) onGitea(tracker samefind.Tracker) lifeOutcome {
	pr := giteatest.New(l, map[string]string{"README.md": "# Shop\n"}, l.files)
	forge, err := gitea.Open(pr.URL, pr.Token, pr.Project, pr.Number)
	require.NoError(l, err)
	l.Log(pr.URL + "/" + pr.Project + "/pulls/1")
	return l.live(tracker, forge, func(files map[string]string, squash bool) {
		if pr.Edit(files); squash {
			pr.Git("reset", "--soft", "main")
			pr.Git("commit", "--message=Add billing, exports and the cart")
		}
		pr.Sync()
	})
}

var lifeForges = map[string]func(*life, samefind.Tracker) lifeOutcome{"in memory": (*life).inMemory, "on Gitea": (*life).onGitea}

func TestALifeWithNoModel(t *testing.T) {
	for name, live := range lifeForges {
		t.Run(name, func(t *testing.T) {
			end := live(newLife(t), samefind.Tracker{})
			assert.LessOrEqual(t, float64(len(end.threads)), 1.15*float64(len(lifeProblems)))
			mixed := slices.DeleteFunc(end.threads, func(held []string) bool {
				return len(held) == 1 || slices.Equal(held, []string{"early", "leak"}) // a bad fix is meant to share
			})
			assert.LessOrEqual(t, len(mixed), 1, "threads with unrelated problems")
			assert.Empty(t, end.lost)
		})
	}
}

// judge knows the truth, and answers only what it is asked.
func (l *life) judge(_ context.Context, asked evolution.Questions) (evolution.Answers, error) {
	answers := evolution.Answers{Same: map[int]bool{}, Fixed: map[int]string{}}
	for i, doubt := range asked.Doubts {
		answers.Same[i] = l.problemOf[doubt.Earlier.Title] == l.problemOf[doubt.Current.Title]
	}
	for i, absence := range asked.Absences {
		if answers.Fixed[i] = ""; l.fixed[l.problemOf[absence.Finding.Title]] {
			answers.Fixed[i] = l.quoteFix(lifeProblems[l.problemOf[absence.Finding.Title]].fix)
		}
	}
	return answers, nil
}

// quoteFix returns the first line that a fix changed or added, as it is now.
func (l *life) quoteFix(fix []string) string {
	for added := range strings.SplitSeq(fix[1], "\n") {
		if !strings.Contains(fix[0], added) {
			path, line := l.find(strings.TrimSpace(added))
			return strings.TrimSpace(strings.Split(l.files[path], "\n")[line-1])
		}
	}
	return ""
}

func TestALifeWithAJudge(t *testing.T) {
	for name, live := range lifeForges {
		t.Run(name, func(t *testing.T) {
			l := newLife(t)
			end := live(l, samefind.Tracker{Judge: l.judge})
			assert.ElementsMatch(t, slices.Collect(maps.Keys(lifeProblems)), slices.Concat(end.threads...), "one thread for each problem")
			var unasked []string
			if name == "in memory" { // a squash destroys the old commit there, so the judge is shown no change
				unasked = lifePushes[5].fixes
			}
			assert.Subset(t, unasked, end.fixedButBlocking, "fixed, but blocking")
			assert.Empty(t, end.lost)
		})
	}
}
