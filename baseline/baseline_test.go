package baseline_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/samefind/samefind/baseline"
	"github.com/samefind/samefind/code"
	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/fingerprint"
	"github.com/samefind/samefind/internal/prune"
)

// files maps paths to their text. Empty text means a deleted file.
type files map[string]string

func (f files) tree() *code.Tree {
	contents := map[string]code.Content{}
	for path, text := range f {
		contents[path] = code.Content{Presence: code.Present, Data: []byte(text)}
		if text == "" {
			contents[path] = code.Content{Presence: code.Absent}
		}
	}
	return code.NewTree(contents, nil)
}

func day(year int, month time.Month, date int) baseline.Date {
	return baseline.DateOf(time.Date(year, month, date, 0, 0, 0, 0, time.UTC))
}

// lint is a linter that flags each line that calls eval or sets a password.
func lint(src files) finding.Run {
	run := finding.Run{Producer: "lint", Deterministic: true}
	for path, text := range src {
		for i, line := range strings.Split(text, "\n") {
			f := finding.Finding{Location: finding.Location{Path: path, Line: i + 1}, Severity: finding.Medium}
			switch _, secret, _ := strings.Cut(line, "password = "); {
			case strings.Contains(line, "eval("):
				f.RuleID, f.Title = "S307", "Use of eval"
			case secret != "":
				f.RuleID, f.Title = "S105", "Possible hardcoded password: "+secret
			default:
				continue
			}
			run.Findings = append(run.Findings, f)
		}
	}
	return run
}

// model is a model's run that reports the first eval of cart.
func model(severity finding.Severity) finding.Run {
	return finding.Run{Producer: "bot", Findings: []finding.Finding{{
		Location: finding.Location{Path: "cart.py", Line: 3}, RuleID: "sec.injection", Severity: severity,
		Title: "The discount formula is passed to eval",
	}}}
}

func classify(b baseline.Baseline, src files, runs ...finding.Run) []evolution.Entry {
	c := code.Change{After: src.tree()}
	observed := evolution.Observe(finding.Review{Runs: runs}, fingerprint.Recorder{}, c)
	return evolution.Follow(b.History(), observed, c).Classify(evolution.Facts{Code: c}).Entries
}

func create(src files, runs ...finding.Run) baseline.Baseline {
	b, _ := baseline.Baseline{}.Accept(classify(baseline.Baseline{}, src, runs...), baseline.Terms{}, baseline.Date{})
	return b
}

func apply(b baseline.Baseline, src files, run finding.Run, today baseline.Date) []baseline.Match {
	tree := src.tree()
	return b.Apply(fingerprint.Recorder{}.Records(run, code.Change{After: tree}), tree, today)
}

func encode(t testing.TB, b baseline.Baseline) string {
	t.Helper()
	data, err := b.Encode()
	require.NoError(t, err)
	return string(data)
}

const cart = `def total(order):
    price = order.price
    price -= eval(order.discount)
    price += order.shipping
    tax = eval(order.region.tax_formula)
    return price + tax
`

func edit(oldNew ...string) files {
	return files{"cart.py": strings.NewReplacer(oldNew...).Replace(cart)}
}

func TestAnEntryAbsorbsOneFinding(t *testing.T) {
	tests := []struct {
		reason   string
		now      files
		covered  string // the one file that is linted; all if empty
		newPlace []string
	}{
		{reason: "nothing changed", now: edit()},
		{reason: "shifted, renamed and reformatted", now: edit("def total", "import os\n\n\ndef amount", "    ", "\t", " -= ", "-=")},
		{reason: "the file moved", now: files{"cart.py": "", "shop/basket.py": cart}},
		{reason: "another of the rule in the function", now: edit("    price = ", "    eval(order.hook)\n    price = "), newPlace: []string{"cart.py:2"}},
		{reason: "a copy of an accepted line", now: edit("    return", "    price -= eval(order.discount)\n    return"), newPlace: []string{"cart.py:6"}},
		{reason: "one fixed, and another added", now: edit("    price -= eval(order.discount)\n", "", "return price + tax", "return eval(request.body)"), newPlace: []string{"cart.py:5"}},
		{reason: "a copy of the file", now: files{"cart.py": cart, "copy.py": cart}, newPlace: []string{"copy.py:3", "copy.py:5"}},
		{reason: "a copy of the file, linted alone", now: files{"cart.py": cart, "copy.py": cart}, covered: "copy.py", newPlace: []string{"copy.py:3", "copy.py:5"}},
	}
	accepted := create(edit(), lint(edit()))
	for _, test := range tests {
		run := lint(test.now)
		if test.covered != "" {
			run = lint(files{test.covered: test.now[test.covered]})
		}
		var places []string
		for i, match := range apply(accepted, test.now, run, baseline.Date{}) {
			if !match.Absorbed {
				places = append(places, run.Findings[i].String())
			}
		}
		assert.ElementsMatch(t, test.newPlace, places, test.reason)
	}
}

func TestAnotherSecretOnTheSameLineIsNew(t *testing.T) {
	before := files{"db.py": "def connect():\n    password = 'tulipmarmot71'\n    return dial(password)\n"}
	after := files{"db.py": strings.Replace(before["db.py"], "tulipmarmot71", "walnutheron93", 1)}
	for _, deterministic := range []bool{true, false} {
		first, second := lint(before), lint(after)
		first.Deterministic, second.Deterministic = deterministic, deterministic
		b := create(before, first)
		assert.True(t, apply(b, before, first, baseline.Date{})[0].Absorbed)
		assert.False(t, apply(b, after, second, baseline.Date{})[0].Absorbed)

		b, _ = b.Accept(classify(b, after, second), baseline.Terms{}, baseline.Date{})
		require.Len(t, b.Entries, 2)
		assert.NotRegexp(t, "tulip|marmot|walnut|heron", encode(t, b))
	}
}

func TestNoOtherFindingQuotesASecretIntoTheFile(t *testing.T) {
	src := files{"db.py": "password = 'tulipmarmot71'\n"}
	run := lint(src)
	run.Findings = append(run.Findings, finding.Finding{Location: run.Findings[0].Location, RuleID: "Q000", Title: `Write "tulipmarmot71" in double quotes`})
	b := create(src, run)
	assert.Len(t, b.Entries, 2)
	assert.NotContains(t, encode(t, b), "tulip")
}

func TestAFindingThatIsMoreSevereThanWasAccepted(t *testing.T) {
	tests := []struct {
		reason           string
		linter, absorbed bool
		was, now         finding.Severity
	}{
		{"less severe", true, true, finding.High, finding.Low},
		{"a linter's grade never wavers", true, false, finding.Medium, finding.High},
		{"a model's does, by a step", false, true, finding.Medium, finding.High},
		{"but not by two", false, false, finding.Medium, finding.Blocker},
		{"unknown counts as high", false, false, finding.Low, finding.Unknown},
		{"also when it was accepted so", true, true, finding.Unknown, finding.High},
	}
	for _, test := range tests {
		was, now := model(test.was), model(test.now)
		was.Deterministic, now.Deterministic = test.linter, test.linter
		b := create(edit(), was)
		b.Entries[0].Reason = "legacy"
		match := apply(b, edit(), now, baseline.Date{})[0]
		assert.Equal(t, test.absorbed, match.Absorbed, test.reason)
		assert.Same(t, &b.Entries[0], match.Entry, test.reason)

		b, accepted := b.Accept(classify(b, edit(), now), baseline.Terms{}, baseline.Date{})
		assert.Equal(t, test.absorbed, accepted == 0, test.reason)
		assert.Len(t, b.Entries, 1, test.reason)
		assert.Equal(t, "accepted in the baseline: legacy", apply(b, edit(), now, baseline.Date{})[0].Why, test.reason)
	}
}

func TestExpiry(t *testing.T) {
	run := model(finding.High)
	b := create(edit(), run)
	b.Entries[0].Terms = baseline.Terms{Reason: "legacy", Expires: day(2030, 6, 30)}
	why := func(b baseline.Baseline, today baseline.Date) string { return apply(b, edit(), run, today)[0].Why }
	const expired = "its baseline entry expired on 2030-06-30"
	later := day(2030, 7, 1)

	assert.Equal(t, "accepted in the baseline until 2030-06-30: legacy", why(b, day(2030, 6, 30)))
	assert.Equal(t, expired, why(b, later))
	assert.Equal(t, expired, why(b, baseline.Date{}), "a caller that forgets the date fails safe")

	same, _ := b.Accept(classify(b, edit(), run), baseline.Terms{}, later)
	assert.Equal(t, expired, why(same, later), "accepting other findings does not lift an expiry")
	renewed, _ := b.Accept(classify(b, edit(), run), baseline.Terms{Expires: day(2031, 1, 1)}, later)
	assert.Equal(t, "accepted in the baseline until 2031-01-01: legacy", why(renewed, later))
	assert.Equal(t, expired, why(b, later), "the original is not modified")
}

func TestPrune(t *testing.T) {
	var (
		linted   = lint(edit())
		unnamed  = finding.Run{Deterministic: true, Findings: linted.Findings}
		reviewed = model(finding.Medium)
		silent   = finding.Run{Producer: "bot"}
		fixed    = edit("price -= eval(order.discount)", "price *= 1 - RATES[order.code]")
		nearby   = edit("order.shipping", "postage(order)")
		deleted  = files{"cart.py": ""}
	)
	mild := model(finding.Low)
	mild.Findings[0].RuleID = "general.other"
	tests := []struct {
		reason        string
		accepted, run finding.Run
		now           files
		left          int
	}{
		{"all are still reported", linted, linted, edit(), 2},
		{"one is fixed", linted, lint(fixed), fixed, 1},
		{"the run lacks findings on untouched code", linted, lint(nil), edit(), 2},
		{"and on code whose neighbours changed", linted, lint(nil), nearby, 2},
		{"the linter skipped the file", linted, finding.Run{Producer: "lint", Deterministic: true, Covered: []finding.Location{{Path: "b.py"}}}, fixed, 2},
		{"another linter ran", linted, finding.Run{Producer: "other", Deterministic: true}, fixed, 2},
		{"a linter with no name ran", linted, finding.Run{Deterministic: true}, fixed, 2},
		{"a model with no name ran", reviewed, finding.Run{}, fixed, 1},
		{"the entries are of a linter with no name", unnamed, lint(fixed), fixed, 2},
		{"and that one ran", unnamed, finding.Run{Deterministic: true}, fixed, 1},
		{"a model ran", linted, silent, fixed, 2},
		{"the file is deleted, whoever ran", linted, silent, deleted, 0},
		{"a model skipped it", reviewed, silent, edit(), 1},
		{"a model skipped it, and code near it changed", mild, silent, nearby, 1},
		{"a model skipped it, and there is no code to check", mild, silent, nil, 1},
		{"a model skipped it, and its file moved", reviewed, silent, files{"cart.py": "", "basket.py": cart}, 1},
		{"a model's finding is fixed", reviewed, silent, fixed, 0},
		{"a model's file is deleted", reviewed, silent, deleted, 0},
	}
	for _, test := range tests {
		b := create(edit(), test.accepted)
		pruned := prune.Gone(b, []finding.Run{test.run}, classify(b, test.now, test.run), test.now.tree())
		assert.Len(t, pruned.Entries, test.left, test.reason)
		assert.Subset(t, b.Entries, pruned.Entries, test.reason)
	}
}

func TestUpdateLeavesEntriesThatStillMatchUntouched(t *testing.T) {
	b := create(edit(), lint(edit()))
	now := edit("def total", "import os\n\ndef amount")
	classified := classify(b, now, lint(now))
	updated, accepted := prune.Gone(b, []finding.Run{lint(now)}, classified, now.tree()).Accept(classified, baseline.Terms{Reason: "later"}, baseline.Date{})
	assert.Zero(t, accepted)
	assert.Equal(t, encode(t, b), encode(t, updated))
}
