package scenario_test

import (
	"compress/zlib"
	"context"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/samefind/samefind"
	"github.com/samefind/samefind/baseline"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/provider"
	"github.com/samefind/samefind/provider/providertest"
	"github.com/samefind/samefind/report"
	"github.com/samefind/samefind/review"
	"github.com/samefind/samefind/thread"
)

// A hidingPlace is a way to write a secret, which stands for %s, on the first line of a file.
type hidingPlace struct {
	path, source string
	named        bool // the code itself says that it is a credential
}

var hidingPlaces = []hidingPlace{
	{"app.py", `DB_PASS = "%s"`, true},
	{"app.py", `engine = connect("postgres://app:%s@db/shop")`, true},
	{"app.py", `session.login("app", "%s")`, false},
	{"app.go", "var config = Config{APIKey: `%s`}", true},
	{"App.java", `class App { void open() { source.setPassword("%s"); } }`, true},
	{"app.ts", `const options = { clientSecret: '%s' };`, true},
	{"app.rb", `CONFIG = { :password => '%s' }`, true},
	{"app.json", `{"smtp": {"password": "%s"}}`, true},
	{"app.yml", `password: %s`, true},
	{"app.toml", `passphrase = "%s"`, true},
	{"app.properties", `spring.datasource.password=%s`, true},
	{"pom.xml", `<password>%s</password>`, true},
	{"deploy.sh", `export PGPASSWORD=%s`, true},
	{"Dockerfile", `ENV API_KEY %s`, true},
	{"Dockerfile", `ENV DOOR %s`, false},
	{"redis.conf", `requirepass %s`, true},
	{"token.txt", `%s`, false},
}

var waysToQuote = []string{
	"Weak password: %s", "Exposed credentials: admin/%s", "Secret %s is exposed", "Move the password '%s' elsewhere",
	"The key `%s` is committed", `Do not write "%s" in a file of passwords`, "Rotate the password (%s).",
}

const belowSecret = "\n\n\nretry(job, 3)\n"

// neighbour is an ordinary finding in belowSecret. A judge that is asked about it sees the lines around.
func neighbour(path string) finding.Finding {
	return finding.Finding{Location: finding.Location{Path: path, Line: 4}, RuleID: "logic", Severity: finding.High, Title: "Retries never back off"}
}

func pick[T any](random *rand.Rand, items []T) T { return items[random.IntN(len(items))] }

// madeUpSecret returns a value, and whether it could be taken for a word.
func madeUpSecret(random *rand.Rand) (value string, isWord bool) {
	from := func(alphabet string, n int) string {
		picked := make([]byte, n)
		for i := range picked {
			picked[i] = pick(random, []byte(alphabet))
		}
		return string(picked)
	}
	const lower, upper, digits = "cdfghjkmnpqvwxz", "CDFGHJKMNPQVWXZ", "0123456789"
	switch random.IntN(5) {
	case 0:
		return from(lower, 9), true
	case 1:
		return from(upper, 1) + from(lower, 6) + from(digits, 2), false
	case 2:
		return from(lower, 4) + from("!^*", 1) + from(lower+digits, 6), false
	case 3:
		return "a7" + from("abcdef"+digits, 30), false
	}
	return "Z7" + from(lower+upper+digits, 30), false
}

// A leakCheck fails a test if anything that it is shown holds a value.
type leakCheck struct {
	*testing.T
	value, story string
	prompts      *int // counts those that were seen
}

// A promptCheck is a model that only looks at what it is asked.
type promptCheck struct{ leakCheck }

func (c promptCheck) Ask(_ context.Context, prompt provider.Prompt) (provider.Answer, error) {
	*c.prompts++
	c.see("a judge's prompt", prompt.System+prompt.User)
	return provider.Answer{Text: `{"verdicts": [], "fixes": []}`}, nil
}

var storedRecord = regexp.MustCompile(`r\d:([\w+/]+)`)

func (c leakCheck) see(what string, shown any) {
	c.Helper()
	text, ok := shown.(string)
	if !ok {
		encoded, err := json.Marshal(shown)
		require.NoError(c, err)
		text = string(encoded)
	}
	for _, record := range storedRecord.FindAllStringSubmatch(text, -1) {
		packed, _ := base64.RawStdEncoding.DecodeString(record[1])
		text += string(packed)
	}
	// Its end is free of signs, which an output may escape.
	if at := strings.Index(text, c.value[len(c.value)-6:]); at >= 0 {
		c.Errorf("%s: %s has %q", c.story, what, text[max(0, at-60):at+6])
	}
}

func TestNoSecretReachesAnyOutput(t *testing.T) {
	const seeds = 150
	prompts := 0
	for seed := range uint64(seeds) {
		random := rand.New(rand.NewPCG(seed, 12))
		place := pick(random, hidingPlaces)
		value, isWord := madeUpSecret(random)
		quote := func() string { return fmt.Sprintf(pick(random, waysToQuote), value) }
		f := finding.Finding{
			Location: finding.Location{Path: place.path, Line: pick(random, []int{1, 1, 2, 3, 0})}, Severity: finding.High,
			RuleID: pick(random, []string{"sec.hardcoded-secret", "CWE-798", "B105", "security", ""}),
			Title:  quote(), Body: "Anyone can read it. " + quote(), Suggestion: quote(), ProducerID: value,
		}
		if !place.named {
			f.RuleID = "sec.hardcoded-secret"
			if isWord {
				f.Line = max(f.Line, 1)
			}
		}
		bystander := finding.Finding{Location: finding.Location{Path: place.path, Line: 1}, RuleID: "style", Title: "Too long: " + fmt.Sprintf(place.source, value)}
		run := finding.Run{Producer: "bot", Deterministic: random.IntN(2) == 0, Findings: []finding.Finding{f, bystander, neighbour(place.path)}}
		run.Dispositions = []finding.Disposition{{Explanation: quote(), Evidence: []finding.Quote{{Path: place.path, Text: fmt.Sprintf(place.source, value)}}}}
		withSecret := providertest.Files{place.path: fmt.Sprintf(place.source, value) + belowSecret}

		c := leakCheck{t, value, fmt.Sprintf("seed %d, %s in %q, %s at line %d", seed, value, place.source, f.RuleID, f.Line), &prompts}
		c.track(run, withSecret)
		c.publish(finding.Review{Runs: []finding.Run{run}, MissingValidations: []string{quote()}}, withSecret)
	}
	assert.Greater(t, prompts, seeds/2, "the judge is asked")
}

// track takes a run through each job of a Tracker, and then a later one that still
// speaks of the secret when the code has lost it.
func (c leakCheck) track(run finding.Run, withSecret providertest.Files) {
	ctx, path := c.Context(), run.Findings[0].Path
	tracker := samefind.Tracker{
		Source: providertest.Source{"one": withSecret, "two": {path: belowSecret}},
		Judge:  review.Judge(promptCheck{c}),
	}
	run.Head = "one"
	reviewed := finding.Review{Runs: []finding.Run{run}}

	identities, err := tracker.Identify(ctx, run, samefind.Scope{})
	require.NoError(c, err)
	c.see("identities", fmt.Sprintf("%+v", identities))
	assert.Contains(c, identities[0].Finding.Body, "Anyone can read it.", c.story)

	update, err := tracker.Baseline(ctx, reviewed, samefind.BaselineOptions{})
	require.NoError(c, err)
	file, err := update.Baseline.Encode()
	require.NoError(c, err)
	c.see("the baseline", string(file))

	checked, err := tracker.Check(ctx, reviewed, samefind.CheckOptions{})
	require.NoError(c, err)
	c.see("the history", checked.History)
	for _, format := range []report.Format{report.Text, report.JSON, report.SARIF, report.GitHubSARIF, report.CodeQuality, report.Markdown} {
		var out strings.Builder
		require.NoError(c, report.WriteCheck(&out, format, checked.Result))
		c.see(string(format), out.String())
	}

	later := finding.Run{Producer: run.Producer, Head: "two", Findings: run.Findings[:1]}
	silent := finding.Run{Producer: run.Producer, Head: "two"}
	for _, next := range []finding.Run{later, silent} {
		tracked, err := tracker.Track(ctx, checked.History, finding.Review{Runs: []finding.Run{next}}, samefind.Scope{})
		require.NoError(c, err)
		c.see("the next review", tracked)
	}
	for _, after := range []finding.Run{run, later} {
		compared, err := tracker.Compare(ctx, run, after, samefind.Scope{})
		require.NoError(c, err)
		var out strings.Builder
		require.NoError(c, report.WriteComparison(&out, report.JSON, compared))
		c.see("a comparison", out.String())
	}
}

func (c leakCheck) publish(reviewed finding.Review, withSecret providertest.Files) {
	forge := providertest.NewForge(providertest.Files{"README.md": "# Shop\n"})
	forge.Push(withSecret)
	published, err := samefind.Tracker{}.Publish(c.Context(), forge, reviewed, samefind.PublishOptions{})
	require.NoError(c, err)
	require.NotEmpty(c, published.Writes)
	c.see("comments", published.Writes)
	for _, w := range published.Writes {
		_, data, found := strings.Cut(w.Body, " data=")
		require.True(c, found, "a comment has no marker")
		data, _, _ = strings.Cut(data, " ")
		unpacker, err := zlib.NewReader(base64.NewDecoder(base64.RawURLEncoding, strings.NewReader(data)))
		require.NoError(c, err)
		marker, err := io.ReadAll(unpacker)
		require.NoError(c, err)
		c.see("a marker", string(marker))
	}

	discussion, err := forge.Discussion(c.Context())
	require.NoError(c, err)
	state, err := thread.Read(discussion, "bot")
	require.NoError(c, err)
	require.NotEmpty(c, state.History.Findings)
	c.see("the history in the markers", state.History)
}

func TestJudgeIsNotShownWhatReplacedASecret(t *testing.T) {
	c := leakCheck{t, "salmon71", "a rotated password", new(0)}
	tracker := samefind.Tracker{Judge: review.Judge(promptCheck{c}), Source: providertest.Source{
		"one": {"a.py": `login("app", "marlin28")` + belowSecret}, "two": {"a.py": `login("app", "salmon71")` + belowSecret},
	}}
	f := finding.Finding{Location: finding.Location{Path: "a.py", Line: 1}, RuleID: "secret", Title: "Hard-coded login"}
	_, err := tracker.Compare(t.Context(), finding.Run{Head: "one", Findings: []finding.Finding{f, neighbour("a.py")}}, finding.Run{Head: "two"}, samefind.Scope{})
	require.NoError(t, err)
	assert.Equal(t, 1, *c.prompts)
}

func TestBaselineKnowsWhenASecretChanges(t *testing.T) {
	const key = "KEY = (\n    'aaaa'\n    'bbbb'\n    'cccc'\n    'dddd'\n    'eeee'\n)\n"
	const settings = "HOST = 'db'\nPW = 'marlin'\nPORT = 5432\n"
	var long strings.Builder
	for i := range 40 {
		fmt.Fprintf(&long, `"k%d":"v%[1]d",`, i)
	}
	at := func(line, end int) finding.Location { return finding.Location{Line: line, EndLine: end} }
	for _, test := range []struct {
		reason, path, source, old, new string
		was, now                       finding.Location
		byModel, unlabelled, absorbed  bool
	}{
		{reason: "the end of a range", path: "a.py", source: key, old: "eeee", new: "eeef", was: at(1, 7), now: at(1, 7)},
		{reason: "an empty value filled in", path: "a.py", source: `PW = ""`, old: `""`, new: `"marlin"`, was: at(1, 0), now: at(1, 0)},
		{reason: "an empty setting filled in", path: ".env", source: "PW=\n", old: "=", new: "=marlin", was: at(1, 0), now: at(1, 0)},
		{reason: "in a comment", path: "a.py", source: "x = 1 # door marlin", old: "marlin", new: "salmon", was: at(1, 0), now: at(1, 0)},
		{reason: "far along a line", path: "a.json", source: "{" + long.String() + `"door":"marlin"}`, old: "marlin", new: "salmon", was: at(1, 0), now: at(1, 0)},
		{reason: "a number", path: "a.py", source: "DOOR = [18, 52, 86]", old: "86", new: "87", was: at(1, 0), now: at(1, 0)},
		{reason: "with no line", path: "a.py", source: settings, old: "marlin", new: "salmon"},
		{reason: "a binary file", path: "a.p12", source: "\x00marlin", old: "marlin", new: "salmon", was: at(1, 0), now: at(1, 0)},
		{reason: "a line off", path: "a.py", source: settings, old: "marlin", new: "salmon", was: at(1, 0), now: at(1, 0), byModel: true},
		{reason: "a line off, with no label", path: "a.py", source: settings, old: "marlin", new: "salmon", was: at(1, 0), now: at(1, 0), byModel: true, unlabelled: true},

		{reason: "other quotes", path: "a.py", source: settings, old: "'", new: `"`, was: at(2, 0), now: at(2, 0), absorbed: true},
		{reason: "CRLF", path: ".env", source: "PW=marlin\n", old: "\n", new: "\r\n", was: at(1, 0), now: at(1, 0), absorbed: true},
		{reason: "a neighbour", path: "a.py", source: settings, old: "5432", new: "5433", was: at(2, 0), now: at(2, 0), absorbed: true},
		{reason: "a shift", path: "a.py", source: settings, old: "HOST", new: "import os\nHOST", was: at(2, 0), now: at(3, 0), absorbed: true},
		{reason: "a model's other range", path: "a.py", source: settings, was: at(2, 0), now: at(1, 3), byModel: true, absorbed: true},
	} {
		tracker := samefind.Tracker{Source: providertest.Source{
			"one": {test.path: test.source}, "two": {test.path: strings.ReplaceAll(test.source, test.old, test.new)},
		}}
		reviewAt := func(head string, l finding.Location) finding.Review {
			l.Path = test.path
			f := finding.Finding{Location: l, RuleID: "hardcoded-secret", Severity: finding.High, Title: "Secret detected"}
			if test.unlabelled {
				f.RuleID = ""
			}
			return finding.Review{Runs: []finding.Run{{Head: head, Deterministic: !test.byModel, Findings: []finding.Finding{f}}}}
		}
		passes := func(accepted baseline.Baseline) bool {
			file, err := accepted.Encode()
			require.NoError(t, err)
			accepted, err = baseline.Parse(file)
			require.NoError(t, err)
			checked, err := tracker.Check(t.Context(), reviewAt("two", test.now), samefind.CheckOptions{Gate: samefind.Gate{Baseline: &accepted}})
			require.NoError(t, err)
			return checked.Passed
		}
		update, err := tracker.Baseline(t.Context(), reviewAt("one", test.was), samefind.BaselineOptions{})
		require.NoError(t, err)
		assert.Equal(t, test.absorbed, passes(update.Baseline), test.reason)

		update, err = tracker.Baseline(t.Context(), reviewAt("two", test.now), samefind.BaselineOptions{Baseline: &update.Baseline, Accept: true})
		require.NoError(t, err)
		assert.True(t, passes(update.Baseline), "%s, accepted again", test.reason)
	}
}
