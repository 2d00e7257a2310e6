// Package thread keeps one pull-request thread for each problem, and does no I/O.
//
// [Read] finds a publisher's markers in a [Discussion]. They hold the history, so
// a job needs no database. Track a review against that history, gate it, and
// [Planner.Plan] returns the writes that bring the pull request in step:
//
//	state, err := thread.Read(discussion, "my-bot")
//	// ... track against state.History, with state.Dismissals(), and gate ...
//	writes, err := thread.Planner{}.Plan(state, update)
//
// A plan is the difference between what the pull request shows and what it should
// show. Make its writes in order and stop at the first failure; reading and
// planning again then gives what is left, and nothing twice. Tracker.Publish in
// the root package is that loop.
//
// docs/pull-requests.md specifies the markers.
package thread
