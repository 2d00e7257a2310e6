package scenario_test

import (
	"context"
	"fmt"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/samefind/samefind"
	"github.com/samefind/samefind/code"
	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/provider/providertest"
	"github.com/samefind/samefind/symbol"
)

const (
	evalSource = "def run(text):\n    check(text)\n    return eval(text + suffix)\n"
	intSource  = "def run(text):\n    check(text)\n    return int(text)\n"
)

func evalAt(path string) finding.Finding {
	return reportAt(path, 3, finding.High, "sec.injection", "eval of user input")
}

// guarded is a Source that fails a test which reads one of its files.
type guarded struct {
	providertest.Source
	t    *testing.T
	path string
}

func (g guarded) Read(ctx context.Context, rev, path string) (code.Content, error) {
	assert.NotEqual(g.t, g.path, path, "it did not change")
	return g.Source.Read(ctx, rev, path)
}

func TestAWorkTreeIsSearchedWhereItChanged(t *testing.T) {
	for name, test := range map[string]struct {
		committed, reviewed, now providertest.Files
		unread                   string
		want                     evolution.Outcome
	}{
		"fixed": {
			committed: providertest.Files{"a.py": evalSource, "b.py": greetFunc}, reviewed: providertest.Files{"a.py": evalSource, "b.py": greetFunc},
			now: providertest.Files{"a.py": intSource, "b.py": greetFunc}, unread: "b.py", want: evolution.Fixed,
		},
		"moved": {
			committed: providertest.Files{"a.py": evalSource}, reviewed: providertest.Files{"a.py": evalSource},
			now: providertest.Files{"a.py": greetFunc, "b.py": evalSource}, want: evolution.Unknown,
		},
		"moved back to where it is committed": {
			committed: providertest.Files{"a.py": greetFunc, "b.py": evalSource}, reviewed: providertest.Files{"a.py": evalSource},
			now: providertest.Files{"a.py": greetFunc, "b.py": evalSource}, want: evolution.Unknown,
		},
	} {
		t.Run(name, func(t *testing.T) {
			track := func(history evolution.History, files providertest.Files, run finding.Run) evolution.Result {
				tracker := samefind.Tracker{Source: guarded{providertest.Source{"h1": test.committed, "": files}, t, test.unread}}
				result, err := tracker.Track(t.Context(), history, finding.Review{Runs: []finding.Run{run}}, samefind.Scope{To: samefind.WorkTree})
				require.NoError(t, err)
				return result
			}
			first := track(evolution.History{}, test.reviewed, runOn("h1", evalAt("a.py")))
			assert.Equal(t, test.want, track(first.History, test.now, runOn("h2")).Entries[0].Outcome)
		})
	}
}

func TestAnOldCopyIsNoMoveHoweverManyThereAre(t *testing.T) {
	old := providertest.Files{"z.py": evalSource}
	now := providertest.Files{"z.py": intSource}
	for i := range 250 {
		path, source := fmt.Sprintf("copy%03d.py", i), strings.ReplaceAll(evalSource, "text", fmt.Sprint("text", i))
		if i == 249 {
			source = strings.Replace(evalSource, "run", "other", 1)
		}
		old[path], now[path] = source, "import os\n"+source
	}
	entries := compareAcross(t, old, now, runOn("", evalAt("z.py")), runOn(""))
	assert.Equal(t, evolution.Fixed, entries[0].Outcome)
}

func TestAFileThatDidNotChangeIsAnalysedOnce(t *testing.T) {
	var analysed atomic.Int32
	tracker := samefind.Tracker{
		Source: providertest.Source{"old": {"a.py": evalSource, "b.py": evalSource}, "now": {"a.py": evalSource, "b.py": intSource}},
		Finder: func(path string, src []byte) []symbol.Symbol {
			analysed.Add(1)
			return symbol.Find(path, src)
		},
	}
	result, err := tracker.Compare(t.Context(), runOn("old", evalAt("a.py"), evalAt("b.py")), runOn("now"), samefind.Scope{})
	require.NoError(t, err)
	assert.Equal(t, []evolution.Status{evolution.Unresolved, evolution.Resolved}, statusesOf(result.Entries))
	assert.EqualValues(t, 3, analysed.Load())
}
