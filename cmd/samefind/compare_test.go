package main

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const basketSource = `class Basket:
    def load(self, basket_id):
        self.items = self.db.query("SELECT * FROM items WHERE basket = " + basket_id)
        return self

    def average(self):
        return sum(self.items) / len(self.items)
`

const (
	basketInjection = `{"path": "api/basket.py", "line": 3, "severity": "high", "rule_id": "sec.injection", "title": "SQL injection through basket_id"}`
	basketDivision  = `{"path": "api/basket.py", "line": 7, "severity": "low", "title": "Division by zero when the basket is empty"}`
)

var basketMended = "import db\n" + strings.Replace(basketSource, "/ len(self.items)", "/ max(len(self.items), 1)", 1)

type comparedEntry struct {
	Status, Outcome   string
	Previous, Current []int
}

func compared(t *testing.T, stdin string, args ...string) []comparedEntry {
	t.Helper()
	var out struct{ Entries []comparedEntry }
	invoke(t, stdin, append([]string{"compare", "--format", "json"}, args...)...).decode(t, exitDone, &out)
	return out.Entries
}

func findingsFile(t *testing.T, fields string, findings ...string) string {
	t.Helper()
	return tempFile(t, "run.json", `{`+fields+`"findings": [`+strings.Join(findings, ",")+`]}`)
}

func TestCompareAcrossCommits(t *testing.T) {
	repo := newRepo(t)
	from := repo.commit(map[string]string{"api/basket.py": basketSource})
	to := repo.commit(map[string]string{"api/basket.py": basketMended})
	reworded := `{"path": "./api/basket.py", "line": 4, "severity": "critical", "title": "basket_id is concatenated into the SQL query"}`
	unused := `{"path": "api/basket.py", "line": 1, "severity": "nit", "title": "Unused import"}`
	want := []comparedEntry{
		{"new", "", []int{}, []int{1}},
		{"persisting", "", []int{1}, []int{0, 2}},
		{"resolved", "fixed", []int{0}, []int{}},
	}

	before, after := findingsFile(t, "", basketDivision, basketInjection), findingsFile(t, "", reworded, unused, reworded)
	assert.Equal(t, want, compared(t, "", before, after, "--repo", repo.dir, "--from", "HEAD~1", "--to", "main"))
	assert.Equal(t, want, compared(t, "", before, after, "--repo", repo.dir, "--from", from), "the work tree stands in for --to")

	before = findingsFile(t, `"head": "`+from+`",`, basketDivision, basketInjection)
	after = findingsFile(t, `"head": "`+to+`",`, reworded, unused, reworded)
	repo.write(map[string]string{"api/basket.py": ""})
	assert.Equal(t, want, compared(t, "", before, after, "--repo", repo.dir), "heads stand in for revisions")

	text := invoke(t, "", "compare", before, after, "--repo", repo.dir)
	assert.Equal(t, exitDone, text.status)
	assert.Contains(t, text.stdout, "Unused import")
}

func TestCompareHeads(t *testing.T) {
	repo := newRepo(t)
	from := repo.commit(map[string]string{"api/basket.py": basketSource})
	repo.commit(map[string]string{"api/basket.py": basketMended})
	pathless := `{"severity": "low", "title": "The change has no tests"}`

	tests := []struct {
		reason, before, after, want string
		flags                       []string
	}{
		{"runs with no head are on different heads", "", "", "resolved", nil},
		{"equal heads", `"head": "x",`, `"head": "x",`, "unresolved", nil},
		{"two names of one commit", "", "", "unresolved", []string{"--repo", repo.dir, "--from", "HEAD", "--to", "main"}},
		{"a flag's commit and a run's head", `"head": "` + from + `",`, "", "unresolved", []string{"--repo", repo.dir, "--to", "HEAD~1"}},
		{"a run's head outranks the flag", `"head": "x",`, `"head": "y",`, "resolved", []string{"--repo", repo.dir, "--from", "HEAD", "--to", "HEAD"}},
		{"an incomplete run is no error here", "", `"incomplete": "timed out",`, "unresolved", nil},
	}
	for _, test := range tests {
		args := append([]string{findingsFile(t, test.before, pathless), findingsFile(t, test.after)}, test.flags...)
		assert.Equal(t, []comparedEntry{{test.want, "unknown", []int{0}, []int{}}}, compared(t, "", args...), test.reason)
	}
}

func TestCompareOutsideARepository(t *testing.T) {
	t.Chdir(t.TempDir())
	got := compared(t, `{"findings": [`+basketDivision+`]}`, findingsFile(t, "", basketInjection, basketDivision), "-")
	assert.Equal(t, []comparedEntry{{"unresolved", "unknown", []int{0}, []int{}}, {"persisting", "", []int{1}, []int{0}}}, got)
}

func TestCompareAfterTheOldCommitIsGone(t *testing.T) {
	repo := newRepo(t)
	repo.commit(map[string]string{"api/basket.py": basketSource})
	run := findingsFile(t, "", basketInjection)
	got := compared(t, "", run, run, "--repo", repo.dir, "--from", strings.Repeat("a1", 20), "--to", "HEAD")
	assert.Equal(t, []comparedEntry{{"persisting", "", []int{0}, []int{0}}}, got)
}

func TestCompareFollowsARenameAndSeesADeletion(t *testing.T) {
	repo := newRepo(t)
	repo.commit(map[string]string{"api/basket.py": basketSource})
	repo.commit(map[string]string{"api/basket.py": "", "shop/cart.py": basketSource})
	repo.commit(map[string]string{"shop/cart.py": ""})
	args := []string{findingsFile(t, "", basketInjection), findingsFile(t, ""), "--repo", repo.dir, "--from", "HEAD~2", "--to"}

	assert.Equal(t, []comparedEntry{{"unresolved", "unknown", []int{0}, []int{}}}, compared(t, "", append(args, "HEAD~1")...))
	assert.Equal(t, []comparedEntry{{"resolved", "no_longer_applicable", []int{0}, []int{}}}, compared(t, "", append(args, "HEAD")...))
}

func TestStabilityCommand(t *testing.T) {
	var out struct {
		Producers []struct{ Reruns, Chances, Returned int }
	}
	invoke(t, "", "stability", "--format", "json", findingsFile(t, "", basketInjection, basketDivision), findingsFile(t, "", basketDivision)).decode(t, exitDone, &out)
	require.Len(t, out.Producers, 1)
	assert.Equal(t, struct{ Reruns, Chances, Returned int }{1, 2, 1}, out.Producers[0])
}
