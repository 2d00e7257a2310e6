package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"slices"

	"github.com/samefind/samefind/code"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/fingerprint"
)

// A labelledCase is several runs on one project, and the pairs of them to compare.
type labelledCase struct {
	ID            string
	Runs          []*labelledRun
	Pairs         [][2]int
	Deterministic bool
	// Push asks for a scripted commit between the runs of each pair.
	Push bool

	later []*labelledRun
}

type labelledRun struct {
	Files    map[string]string // path to git blob ID
	Texts    map[string]string // path to content, for a set that needs no clone
	Findings []labelledFinding
	// Unsure lists the issues that the run may or may not hold.
	Unsure []string

	tree      *code.Tree
	groups    [][]int
	survivors []fingerprint.Record
}

type labelledFinding struct {
	finding.Finding
	// Issue is equal for findings of one case that are the same. Empty is unlabelled.
	Issue string
}

func load(ctx context.Context, path string, clones []string) ([]*labelledCase, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var cases []*labelledCase
	blobs := blobs{clones: clones, texts: map[string]string{}}
	for in := json.NewDecoder(bytes.NewReader(data)); in.More(); {
		c := new(labelledCase)
		if err := in.Decode(c); err != nil {
			return nil, fmt.Errorf("case %d: %w", len(cases)+1, err)
		}
		if err := c.prepare(ctx, blobs); err != nil {
			return nil, fmt.Errorf("case %s: %w", c.ID, err)
		}
		cases = append(cases, c)
	}
	return cases, nil
}

func (c *labelledCase) prepare(ctx context.Context, blobs blobs) error {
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
			var err error
			if run.Texts[path], err = blobs.read(ctx, id); err != nil {
				return err
			}
		}
		// The order of the input is no evidence.
		rng := rand.New(rand.NewPCG(uint64(n), 0))
		rng.Shuffle(len(run.Findings), func(i, j int) { run.Findings[i], run.Findings[j] = run.Findings[j], run.Findings[i] })
		if c.Push {
			c.later[n] = run.pushed(rng)
		}
	}
	all := slices.Concat(c.Runs, c.later)
	var paths []string
	for _, run := range all {
		for path := range run.Texts {
			paths = append(paths, path)
		}
	}
	for _, run := range all {
		run.observe(c.Deterministic, paths)
	}
	return nil
}

type blobs struct {
	clones []string
	texts  map[string]string
}

func (b blobs) read(ctx context.Context, id string) (string, error) {
	if text, ok := b.texts[id]; ok {
		return text, nil
	}
	for _, clone := range b.clones {
		if text, err := exec.CommandContext(ctx, "git", "-C", clone, "cat-file", "blob", "--", id).Output(); err == nil {
			b.texts[id] = string(text)
			return b.texts[id], nil
		}
	}
	return "", fmt.Errorf("blob %s is missing: name the repository that has it with --clone", id)
}
