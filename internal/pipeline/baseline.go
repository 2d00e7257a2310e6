package pipeline

import (
	"context"

	"github.com/samefind/samefind/baseline"
	"github.com/samefind/samefind/code"
	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/snapshot"
)

// Findings are those that may go into a baseline, with what was read to decide that.
type Findings struct {
	// Baseline is the one to update, and Exists is false if there was none.
	Baseline baseline.Baseline
	Exists   bool
	Entries  []evolution.Entry
	// Code holds the files of the entries and of the baseline.
	Code *code.Tree
	// Refused lists, sorted, the files of the entries that hold a secret and that git ignores.
	Refused      []string
	JudgeFailure string
}

// ReadReview classifies a complete review against a baseline: the given one, or else that
// in the reviewed code.
func (p Pipeline) ReadReview(ctx context.Context, review finding.Review, scope Scope, given *baseline.Baseline) (f Findings, err error) {
	in, err := p.prepareToAccept(review)
	if err != nil {
		return f, err
	}
	scope = Scope{From: scope.Base, To: scope.to(in.Head), Base: scope.Base}
	if f.Baseline, f.Exists, err = p.baselineOf(ctx, given, scope.To); err != nil {
		return f, err
	}
	s, err := p.follow(ctx, f.Baseline.History(), in, scope)
	if err != nil {
		return f, err
	}
	if err := p.consult(ctx, s); err != nil {
		return f, err
	}
	classified, err := p.classify(ctx, s)
	if err != nil {
		return f, err
	}
	f.Entries, f.JudgeFailure, f.Code = classified.Entries, classified.JudgeFailure, snapshot.Change(s.from, s.to).After
	f.Refused, err = s.to.IgnoredSecrets(ctx, f.Entries)
	return f, err
}

// ReadChosen reads what it takes to accept some of a history's open findings at a revision.
func (p Pipeline) ReadChosen(ctx context.Context, chosen []evolution.Entry, open []evolution.Tracked, rev string, given *baseline.Baseline) (f Findings, err error) {
	if f.Baseline, f.Exists, err = p.baselineOf(ctx, given, rev); err != nil {
		return f, err
	}
	var paths []string
	for i := range open {
		paths = append(paths, open[i].Record.Path)
	}
	for i := range f.Baseline.Entries {
		paths = append(paths, f.Baseline.Entries[i].Record.Path)
	}
	files := p.Reader.At(rev)
	if err := files.Read(ctx, paths); err != nil {
		return f, err
	}
	f.Entries, f.Code = chosen, snapshot.Change(files, files).After
	f.Refused, err = files.IgnoredSecrets(ctx, chosen)
	return f, err
}
