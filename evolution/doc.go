// Package evolution says which findings are the same from one review to the
// next, and what became of the rest. It is pure: the caller supplies the code.
// The root package's Tracker reads that code and makes these calls for you.
//
// # The matcher
//
// [Similarity] scores two findings, [Dedupe] groups the reports of one problem, and
// [Match] pairs earlier records with current ones. They answer in positions, so a
// host with its own IDs and storage can use them alone.
//
// # Classification
//
//  1. [Observe] makes a record of each finding of a review, and merges duplicates.
//  2. [Compare] matches it with another review, or [Follow] with a [History].
//  3. [Comparison.Questions] and [Comparison.Judged] let a judge decide what is in
//     doubt, and [Comparison.Merge] makes one of two IDs that prove to be one problem.
//  4. [Comparison.Classify] gives each finding an ID, a [Status] and a reason.
//
// Absent is not fixed: a finding that is not reported again is resolved only if
// something shows that it is gone. Classify lists the rules.
//
// # Continuity
//
// A [History] carries open findings from push to push, in a bounded value that
// the caller stores as JSON. A model may close one with a [finding.Disposition],
// which counts only if its quotes are in the code. [Reconcile] and [Guard] keep a
// review from approving while an earlier finding stands unanswered, and
// [CheckProvenance] removes the sources that a model invented.
package evolution
