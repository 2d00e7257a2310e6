package publish

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/samefind/samefind/code"
	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/fingerprint"
	"github.com/samefind/samefind/internal/lazy"
	"github.com/samefind/samefind/internal/snapshot"
	"github.com/samefind/samefind/thread"
)

// commitID matches the ID of a commit, whole or abbreviated.
var commitID = lazy.Regexp(`^[0-9a-fA-F]{7,64}$`)

// Others compares findings with the threads that we did not mark.
type Others struct {
	Reader   snapshot.Reader
	Recorder fingerprint.Recorder
	// Head holds the files of the findings.
	Head *snapshot.Snapshot
}

// Said returns the [thread.Update.Said] of an update. Each thread's first comment is
// taken for a finding, and matched like any other.
func (o Others) Said(ctx context.Context, state thread.State, u thread.Update) (map[string]string, error) {
	threads := state.Unmarked()
	discussed, flagged := map[string]bool{}, map[string]bool{}
	for _, t := range threads {
		discussed[t.Place.Path] = true
	}
	var ids []string
	var ours finding.Run // never a linter's: nobody else repeats its very message
	for _, r := range u.Gate.Rulings {
		if r.Status.Reported() && discussed[r.Finding.Path] {
			ids, ours.Findings, flagged[r.Finding.Path] = append(ids, r.ID), append(ours.Findings, r.Finding), true
		}
	}
	byCommit := map[string][]thread.Thread{}
	for _, t := range threads {
		if commit := cmp.Or(t.Commit, u.PullRequest.Head); flagged[t.Place.Path] {
			byCommit[commit] = append(byCommit[commit], t)
		}
	}

	head := snapshot.Change(o.Head, o.Head).After
	threads = nil
	var theirs []fingerprint.Record
	for _, commit := range slices.Sorted(maps.Keys(byCommit)) {
		files := o.Reader.At("") // on Gitea, a comment's author may put anything there
		if commit == u.PullRequest.Head {
			files = o.Head
		} else if commitID().MatchString(commit) {
			files = o.Reader.At(commit)
		}
		var run finding.Run
		var paths []string
		for _, t := range byCommit[commit] {
			threads, run.Findings, paths = append(threads, t), append(run.Findings, asFinding(t)), append(paths, t.Place.Path)
		}
		if err := files.Read(ctx, paths); err != nil {
			return nil, err
		}
		theirs = append(theirs, o.Recorder.Records(run, code.Change{After: snapshot.Change(files, files).After})...)
	}

	said, now := map[string]string{}, code.Change{After: head}
	for _, p := range evolution.Match(theirs, o.Recorder.Records(ours, now), now).Pairs {
		said[ids[p.After]] = threads[p.Before].ID
	}
	return said, nil
}

// asFinding takes a comment's first paragraph for a title.
func asFinding(t thread.Thread) finding.Finding {
	title, body, _ := strings.Cut(strings.TrimSpace(strings.ReplaceAll(t.Comments[0].Body, "\r\n", "\n")), "\n\n")
	return finding.Finding{Location: t.Place, Title: title, Body: body}
}
