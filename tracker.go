package samefind

import (
	"github.com/samefind/samefind/diff"
	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/fingerprint"
	"github.com/samefind/samefind/internal/pipeline"
	"github.com/samefind/samefind/internal/snapshot"
	"github.com/samefind/samefind/provider"
	"github.com/samefind/samefind/symbol"
	"github.com/samefind/samefind/taxonomy"
)

// A Tracker follows findings from one review to the next. The zero value works
// from the findings alone. A Tracker keeps no state, and is safe for concurrent
// use.
type Tracker struct {
	// Source reads the code. Without it findings are matched on their own
	// evidence, and none is ever called fixed.
	Source provider.Source
	// Root is the directory that absolute paths in findings are relative to.
	Root string
	// Taxonomy is the list of rule IDs. Nil means the default list.
	Taxonomy *taxonomy.Taxonomy
	// Aliases maps words of the caller's domain to the word they stand for.
	Aliases map[string]string
	// Finder finds the definitions in a file. Nil means [symbol.Find].
	Finder symbol.Finder
	// Judge is asked, once for each review, about what the matcher leaves in doubt.
	// Without it, or if it fails, the offline result stands.
	Judge Judge
	// TrustOmission resolves any finding that a complete review of a new head
	// covered and did not report. It suits only a reviewer that never skips.
	TrustOmission bool
}

// WorkTree stands for the Source's default revision: for git, the files on disk.
const WorkTree = snapshot.WorkTree

// A Scope says where a review's code is, and what else is known of the change.
// With the zero value, code is read at the heads of the runs.
type Scope struct {
	// From is the revision that the earlier findings are about. Empty means their
	// head; with no head either, they are matched without their code.
	From string
	// To is the revision that the current findings are about. Empty means their
	// head; with no head either, it means [WorkTree].
	To string
	// Base is the revision that the change starts from. Findings on the old side of a diff
	// are about it, and a [Gate] reads its settings there.
	Base string
	// Diff is the pull request's complete diff, never a part of it. A finding in
	// a history is resolved once its file has left it.
	Diff *diff.Diff
	// Dismissed lists the IDs of findings whose thread a person has resolved. Each is
	// resolved once a review covers it and does not report it.
	Dismissed []string
	// Dismissals holds, by finding ID, people's decisions that a finding needs no fix. They
	// keep it out of the gate even while it is reported, and replace all those in the
	// history. Nil keeps those, to which [evolution.History.Dismiss] adds.
	Dismissals map[string][]evolution.Dismissal
}

func (t Tracker) pipeline() pipeline.Pipeline {
	return pipeline.Pipeline{
		Reader:        snapshot.Reader{Source: t.Source, Finder: t.Finder},
		Recorder:      fingerprint.Recorder{Taxonomy: t.Taxonomy, Aliases: t.Aliases},
		Root:          t.Root,
		Judge:         t.Judge,
		TrustOmission: t.TrustOmission,
	}
}
