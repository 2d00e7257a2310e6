package locate_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/samefind/samefind/diff"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/locate"
)

func ExampleChange_Locate() {
	before := tree(files{"cart.py": "def total(cart):\n    return eval(cart.formula)\n"})
	after := tree(files{"cart.py": "", "basket.py": "import os\n\ndef total(cart):\n    return eval(\n        cart.formula,\n    )\n"})

	at := finding.Location{Path: "cart.py", Line: 2}
	sketch, _ := before.Sketch(at)
	place := locate.Change{After: after}.Locate(at, sketch)
	fmt.Println(place.Location, place.Symbol, place.State == locate.Intact)
	// Output: basket.py:4 total true
}

// files maps paths to their text. An empty one is absent.
type files map[string]string

func tree(texts files) *locate.Tree {
	contents := map[string]locate.Content{}
	for path, text := range texts {
		contents[path] = locate.Content{Presence: locate.Present, Data: []byte(text)}
		if text == "" {
			contents[path] = locate.Content{Presence: locate.Absent}
		}
	}
	return locate.NewTree(contents, nil)
}

const (
	query = `    rows = db.execute(f"SELECT * FROM users WHERE name = {name}")` + "\n"
	users = "def find(db, name):\n    log.debug('find', name)\n" + query + "    return rows.first()\n\n" +
		"def digest(data):\n    data = data.encode()\n    return hashlib.md5(data)\n"
)

func TestLocate(t *testing.T) {
	edit := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(users) }
	for _, c := range []struct {
		reason      string
		line        int
		after       files
		state       locate.State
		at          string
		undisturbed bool
	}{
		{"nothing changed", 3, files{"a.py": users}, locate.Intact, "a.py:3", true},
		{"lines above", 3, files{"a.py": "import os\n\n" + users}, locate.Intact, "a.py:5", true},
		{"saved with a BOM and CRLF", 3, files{"a.py": "\ufeff" + edit("\n", "\r\n")}, locate.Intact, "a.py:3", true},
		{"wrapped, with other quotes", 3, files{"a.py": edit(`(f"`, "(\n        f'", `}")`, "}',\n    )")}, locate.Intact, "a.py:3", true},
		{"its string was split in two", 3, files{"a.py": edit("users WHERE", "users \"\n        f\"WHERE")}, locate.Intact, "a.py:3", true},
		{"a neighbour changed", 3, files{"a.py": edit("first()", "all()")}, locate.Intact, "a.py:3", false},
		{"its file was renamed", 3, files{"a.py": "", "b.py": users}, locate.Intact, "b.py:3", true},
		{"a comment beside it", 3, files{"a.py": edit(`}")`, `}")  # checked`)}, locate.Annotated, "a.py:3", true},
		{"a name changed throughout, also in a string", 3, files{"a.py": edit(", name", ", who", "{name}", "{who}")}, locate.Renamed, "a.py:3", false},
		{"renamed and moved at once", 3, files{"a.py": "", "b.py": edit("rows", "found", "def find", "def seek")}, locate.Renamed, "b.py:3", false},
		{"another variable that was always there", 3, files{"a.py": edit("{name}", "{db}")}, locate.Rewritten, "a.py:3", false},
		{"an argument was added", 3, files{"a.py": edit(`}")`, `}", safe)`)}, locate.Rewritten, "a.py:3", false},
		{"another library function is no renaming", 8, files{"a.py": edit("md5", "sha256")}, locate.Rewritten, "a.py:8", false},
		{"it was replaced", 3, files{"a.py": edit(query, "    pass\n")}, locate.Rewritten, "a.py:3", false},
		{"it was commented out", 3, files{"a.py": edit("    rows =", "    # rows =")}, locate.Rewritten, "a.py:3", false},
		{"its file was deleted", 3, files{"a.py": "", "b.py": "print(1)\n"}, locate.Deleted, "a.py:3", false},
		{"its file was not read", 3, files{"b.py": users}, locate.Unseen, "a.py:3", false},
		{"a blank line", 5, files{"a.py": users}, locate.Intact, "a.py:5", true},
		{"a whole file, reindented and renamed", 0, files{"a.py": "", "b.py": edit("    ", "\t")}, locate.Intact, "b.py", true},
		{"a whole file that changed", 0, files{"a.py": edit("md5", "sha1")}, locate.Intact, "a.py", false},
	} {
		before, at := tree(files{"a.py": users}), finding.Location{Path: "a.py", Line: c.line}
		sketch, _ := before.Sketch(at)
		for view, earlier := range map[string]*locate.Tree{"both trees": before, "the sketch alone": nil} {
			place := locate.Change{Before: earlier, After: tree(c.after)}.Locate(at, sketch)
			assert.Equal(t, []any{c.state, c.at, c.undisturbed}, []any{place.State, place.String(), place.Undisturbed}, "%s, from %s", c.reason, view)
		}
	}
}

func TestRenamingOrMend(t *testing.T) {
	for _, c := range []struct {
		path, source, old, now string
		want                   locate.State
	}{
		{"a.sh", "dir=/tmp\nrm -rf $dir/build \"$dir\"\n", "dir", "root", locate.Renamed},
		{"a.go", "package a; func f() {\nx := run(1)\n}\n", "x", "out", locate.Renamed},
		{"a.go", "package a; func f() {\ndata, _ := read(1)\nuse(err)\n}\n", "_", "err", locate.Rewritten},
		{"a.js", "function f(box) {\nbox.innerHTML = bio;\n}\n", "innerHTML", "textContent", locate.Rewritten},
		{"Dockerfile", "WORKDIR /app\nUSER root\n", "root", "app", locate.Rewritten},
		{"a.py", "import os\nrun(1)\n", "import", "\x00", locate.Unseen},
	} {
		at := finding.Location{Path: c.path, Line: 2}
		sketch, _ := tree(files{c.path: c.source}).Sketch(at)
		after := tree(files{c.path: strings.ReplaceAll(c.source, c.old, c.now)})
		assert.Equal(t, c.want, locate.Change{After: after}.Locate(at, sketch).State, "%s to %s", c.old, c.now)
	}
}

func TestOneOfTwoEqualLinesIsMended(t *testing.T) {
	const twice = "def a(x):\n    check(x)\n    return eval(x)\n\ndef b(x):\n    trace(x, 1)\n    return eval(x)\n"
	before, after := tree(files{"a.py": twice}), tree(files{"a.py": strings.Replace(twice, "eval(x)", "int(x, 10)", 1)})
	for line, want := range map[int]locate.State{3: locate.Rewritten, 7: locate.Intact} {
		at := finding.Location{Path: "a.py", Line: line}
		sketch, _ := before.Sketch(at)
		assert.Equal(t, want, locate.Change{Before: before, After: after}.Locate(at, sketch).State)
		assert.Equal(t, want, locate.Change{After: after}.Locate(at, sketch).State)
	}
}

func TestFollowDistrustsAnotherRevision(t *testing.T) {
	at := finding.Location{Path: "a.py", Line: 3}
	sketch, _ := tree(files{"a.py": users}).Sketch(at)
	shifted := tree(files{"a.py": "import os\n" + users})
	assert.Equal(t, locate.Trail{Path: "a.py", Line: 4, Likeness: 1, Neighbours: 2}, locate.Change{Before: tree(files{"a.py": users}), After: shifted}.Follow(at, sketch))
	assert.Zero(t, locate.Change{Before: shifted, After: shifted}.Follow(at, sketch))
}

func TestADiffShowsOnlyItsHunks(t *testing.T) {
	patch, err := diff.ParsePatch("a.py", "a.py", "@@ -900,3 +900,3 @@ def find(db, name):\n     log.debug(name)\n-    run(name)\n+    run(quote(name))\n     return 1\n")
	require.NoError(t, err)
	side := func(old bool) *locate.Tree {
		return locate.NewTree(map[string]locate.Content{"a.py": {Presence: locate.Present, Patch: patch, OldSide: old}}, nil)
	}
	at := finding.Location{Path: "a.py", Line: 901}
	sketch, symbol := side(true).Sketch(at)
	assert.Equal(t, "find", symbol)
	assert.Equal(t, locate.Rewritten, locate.Change{Before: side(true), After: side(false)}.Locate(at, sketch).State)
	assert.Equal(t, locate.Unseen, locate.Change{After: side(false)}.Locate(at, sketch).State, "it may stand outside the hunks")
}

func FuzzLocate(f *testing.F) {
	f.Add(users, strings.Replace(users, "rows", "found", 2), uint8(3), uint8(4), uint8(9))
	f.Add("# a\nx = (\n", "}\n# a", uint8(1), uint8(2), uint8(0))
	f.Fuzz(func(t *testing.T, old, now string, line, end, column uint8) {
		before, after := tree(files{"a.py": old}), tree(files{"a.py": now, "b.js": now})
		at := finding.Location{Path: "a.py", Line: int(line), EndLine: int(end), Column: int(column)}
		sketch, _ := before.Sketch(at)

		var stored locate.Sketch
		data, err := sketch.AppendBinary(nil)
		require.NoError(t, err)
		require.NoError(t, stored.UnmarshalBinary(data))
		locate.Change{Before: before, After: after}.Locate(at, stored)
		locate.Change{After: after}.Locate(at, stored)
		if stored.HasCode() {
			require.Equal(t, locate.Intact, locate.Change{After: before}.Locate(at, stored).State, "unchanged code")
		}
	})
}
