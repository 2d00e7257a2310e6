// Package locate says what the source around a finding looks like, and where it
// went.
//
// A [Tree] holds the files that were read at one revision. [Tree.Sketch] reduces
// a place in it to hashes, which outlive the revision. [Change.Locate] finds
// that place in a later tree: by aligning the two trees line by line if it has
// both, and from the sketch alone if the earlier one is gone.
//
// Code is compared as tokens. White space, line breaks, commas, semicolons,
// grouping brackets and the kind of quote are left out, since formatters change
// them at will.
package locate
