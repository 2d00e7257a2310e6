// Package samefind tells which code-review findings are the same across reruns
// and pushes.
//
// A review bot runs on every push. Its model rewords each finding, regrades it,
// relabels it, points a line off or skips it, while the code moves underneath.
// Any hash of a finding breaks on one of these. samefind weighs all the evidence
// instead, in one matcher, and builds baselines, gates and pull-request threads
// on the answer. It does the same for a linter's findings.
//
// # Findings
//
// A [finding.Finding] needs only a title or a body. A [finding.Run] is what one
// producer, a model or a linter, reported about one head: the commit that it
// reviewed. A [finding.Review] is all the runs on that head. Make them from your
// own types, read them from SARIF, JSON or a linter's text with package report,
// or have package review ask a model for them.
//
// Say what a run cannot vouch for. Set Incomplete if it failed, and Covered if
// it saw only part of the code: silence then resolves nothing that it did not
// see. Set Deterministic for a linter, which reports all that it sees.
//
// [Tracker.Dedupe] alone merges the reports of one problem, and answers in
// positions, so that a host can keep its own type.
//
// # Comparing two runs
//
// Each job is one method of a [Tracker], whose zero value works:
//
//	var tracker samefind.Tracker
//	result, err := tracker.Compare(ctx, before, after, samefind.Scope{})
//
// Each of the result's entries has an ID, a reason and a status: new,
// persisting, resolved or unresolved. Two rules stand behind them.
//
// Hiding a bug is worse than repeating a comment. When the matcher is unsure it
// says new, and names the likely predecessor. A [Judge] has a model settle
// such doubts, and [Tracker.Explain] shows what each clue added to a score.
//
// Absent is not fixed. A finding that is not reported again is unresolved, and
// still counts, until something shows that it is gone.
// [evolution.Comparison.Classify] lists what does.
//
// # Reading the code
//
// Give the Tracker a [provider.Source], and it follows findings through edits,
// renames and moves, and can tell a fix from an omission:
//
//	repo, err := git.Open(ctx, ".")
//	...
//	defer repo.Close()
//	tracker := samefind.Tracker{Source: repo, Root: repo.Root()}
//
// A Source can also be an fs.FS, a diff alone or a forge, so a bot needs no
// checkout. Code is read at each run's head unless the [Scope] names another
// revision, and only the files that are needed are read.
//
// # Following a pull request
//
// Two runs are not enough once a model has skipped a finding. [Tracker.Track]
// classifies a review against an [evolution.History], and returns the next one:
//
//	result, err := tracker.Track(ctx, history, review, samefind.Scope{})
//	...
//	history = result.History
//
// A history is a small JSON value, and still works when a force-push has taken
// the old commits. With it a finding keeps its ID for the life of the pull
// request, and is reopened if it comes back. It also keeps the fields of your own
// type that you put in [finding.Finding.Extra], and the decisions that you record
// with [evolution.History.Dismiss].
//
// # Gating
//
// [Tracker.Baseline] accepts today's findings, so that only new ones count.
// [Tracker.Check] holds a review to that baseline, to the ignore markers in the
// code and to a policy. By default one blocker or high finding closes the gate,
// and an incomplete review never passes.
//
// # Publishing
//
// [Tracker.Publish] does all of the above for a pull request on GitHub, GitLab
// or Gitea. It keeps one thread for each problem, and keeps the history in its
// summary comment, so that a CI job needs no database. [Tracker.SinceLastReview]
// says beforehand what is left to review, and how people have answered. What they
// dismiss stays out of the gate, and [Tracker.Accept] puts it into the baseline.
//
// # Using the parts
//
// The Tracker only reads files and applies writes. The decisions are made by
// pure packages, which take values and return values, and are each of use alone:
//
//	finding      findings, runs and reviews
//	taxonomy     the closed list of rule IDs
//	diff         parsed diffs
//	symbol       the definition that encloses a line
//	code         the files that findings are about
//	fingerprint  fingerprints, and the record that the matcher works on
//	evolution    matching, dedupe, classification and history
//	baseline     accepted findings
//	policy       the gate and ignore markers
//	thread       the plan of writes to a pull request
//	report       run files in; JSON, SARIF, Markdown and text out
//
// Package provider declares the interfaces to the world, the packages below it
// implement them, and provider/providertest has fakes for testing a bot.
package samefind
