// Package labelled loads sets of findings whose labels say which are the same, and
// scores the matcher on them. docs/accuracy.md describes the format and the figures.
package labelled

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/samefind/samefind/code"
	"github.com/samefind/samefind/finding"
)

// A Set is the cases of one file.
type Set struct {
	Name  string
	Cases []*Case
}

// A Case is several runs on one project, and the pairs of them to compare.
type Case struct {
	ID            string
	Runs          []*Run
	Pairs         [][2]int
	Deterministic bool
	// Push asks for a scripted commit between the runs of each pair.
	Push bool

	later []*Run // what stands for each run as the later of a pair
}

// A Run is what was reported about one revision.
type Run struct {
	Files    map[string]string // path to git blob ID
	Texts    map[string]string // path to content, for a set that needs no clone
	Findings []Finding
	// Unsure lists the issues that the run may or may not hold.
	Unsure []string

	tree *code.Tree
}

// A Finding is a finding with its label.
type Finding struct {
	finding.Finding
	// Issue is equal for findings of one case that are the same. Empty is unlabelled.
	Issue string
}

// Project names what the case shares with others, such as its pull request: its ID
// up to the first space or else the last slash.
func (c *Case) Project() string {
	if name, _, found := strings.Cut(c.ID, " "); found {
		return name
	}
	if slash := strings.LastIndexByte(c.ID, '/'); slash >= 0 {
		return c.ID[:slash]
	}
	return c.ID
}

// Load reads a set. The clones are git directories that hold the blobs that it names.
func Load(ctx context.Context, path string, clones []string) (Set, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return Set{}, err
	}
	set := Set{Name: strings.TrimSuffix(filepath.Base(path), ".jsonl")}
	var ids []string
	for in := json.NewDecoder(bytes.NewReader(data)); in.More(); {
		c := new(Case)
		if err := in.Decode(c); err != nil {
			return Set{}, fmt.Errorf("%s: case %d: %w", path, len(set.Cases)+1, err)
		}
		for _, run := range c.Runs {
			ids = slices.AppendSeq(ids, maps.Values(run.Files))
		}
		set.Cases = append(set.Cases, c)
	}
	blobs, err := readBlobs(ctx, ids, clones)
	if err != nil {
		return Set{}, fmt.Errorf("%s: %w", path, err)
	}
	for _, c := range set.Cases {
		if err := c.prepare(blobs); err != nil {
			return Set{}, fmt.Errorf("%s: case %s: %w", path, c.ID, err)
		}
	}
	return set, nil
}

func (c *Case) prepare(blobs map[string]string) error {
	for _, pair := range c.Pairs {
		if min(pair[0], pair[1]) < 0 || max(pair[0], pair[1]) >= len(c.Runs) {
			return fmt.Errorf("pair %v names a run that is not there: count runs from 0", pair)
		}
	}
	c.later = slices.Clone(c.Runs)
	for n, run := range c.Runs {
		if run.Texts == nil {
			run.Texts = map[string]string{}
		}
		for path, id := range run.Files {
			run.Texts[path] = blobs[id]
		}
		// The order of the input is no evidence.
		rng := rand.New(rand.NewPCG(uint64(n), 0))
		rng.Shuffle(len(run.Findings), func(i, j int) { run.Findings[i], run.Findings[j] = run.Findings[j], run.Findings[i] })
		if c.Push {
			c.later[n] = run.pushed(rng)
		}
	}

	// A file that only other runs of the case have is absent.
	all, absent := slices.Concat(c.Runs, c.later), map[string]code.Content{}
	for _, run := range all {
		for path := range run.Texts {
			absent[path] = code.Content{Presence: code.Absent}
		}
	}
	for _, run := range all {
		files := maps.Clone(absent)
		for path, text := range run.Texts {
			files[path] = code.Content{Presence: code.Present, Data: []byte(text)}
		}
		run.tree = code.NewTree(files, nil)
	}
	return nil
}
