// Package subject says what in the code a model's finding is about, and whether that
// was fixed.
//
// [Of] picks, among the statements that a finding was reported at, the one that best
// fits its words: the target. It notes the target's construct, which is the calls,
// operators and values that the finding is about, and the code that the finding asks
// for. All of that is hashes, so it outlives the commit.
//
// [Subject.Follow] looks for the target in later code. The finding is fixed if no
// statement that the target could have become has the whole construct, or if the code
// that it asked for has appeared. What is only added to a statement, such as an await
// or an assignment, loses nothing, and so fixes nothing.
package subject
