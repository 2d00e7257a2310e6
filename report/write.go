package report

import (
	"bufio"
	"cmp"
	"fmt"
	"io"

	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/policy"
)

// A Format is a way to write a result, where empty means [Text]. It also names the
// input of a [Reader].
type Format string

// The formats. Text and JSON suit every result; the rest are for [WriteCheck].
const (
	Text        Format = "text"         // for people at a terminal; its layout may change
	JSON        Format = "json"         // for programs
	SARIF       Format = "sarif"        // SARIF 2.1.0, with every finding and its state
	GitHubSARIF Format = "github-sarif" // the SARIF that GitHub code scanning reads
	CodeQuality Format = "codequality"  // GitLab's Code Quality report
	Markdown    Format = "markdown"     // for a job summary or a comment
)

// WriteRun writes a run file, which [ReadRun] reads back.
func WriteRun(w io.Writer, run finding.Run) error {
	return WriteReview(w, finding.Review{Runs: []finding.Run{run}})
}

// WriteReview writes a review of one run as a run file that also states the
// conclusion, which [ReadReview] reads back.
func WriteReview(w io.Writer, review finding.Review) error {
	if len(review.Runs) != 1 {
		return fmt.Errorf("the review has %d runs, and a run file holds one: write a file for each", len(review.Runs))
	}
	return formats[finding.Review]{JSON: reviewJSON}.write(w, JSON, review)
}

// WriteIdentities writes the identity of each finding, as [Text] or [JSON].
func WriteIdentities(w io.Writer, format Format, identities []evolution.Identity) error {
	return formats[[]evolution.Identity]{Text: identitiesText, JSON: identitiesJSON}.write(w, format, identities)
}

// WriteComparison writes what became of each finding, as [Text] or [JSON].
func WriteComparison(w io.Writer, format Format, result evolution.Result) error {
	return WriteListing(w, format, result.List())
}

// WriteListing is [WriteComparison] for a listing.
func WriteListing(w io.Writer, format Format, listing evolution.Listing) error {
	return formats[evolution.Listing]{Text: comparisonText, JSON: comparisonJSON}.write(w, format, listing)
}

// WriteStability writes how steady each producer is, as [Text] or [JSON].
func WriteStability(w io.Writer, format Format, producers []evolution.Stability) error {
	return formats[[]evolution.Stability]{Text: stabilityText, JSON: stabilityJSON}.write(w, format, producers)
}

// WriteCheck writes a gate's decision, in any format.
//
// The readers of [SARIF], [GitHubSARIF] and [CodeQuality] take a missing finding
// for fixed. So for an incomplete result it writes none of them, and returns an
// error that wraps [policy.ErrIncomplete]. Nor does it write a [GitHubSARIF] with
// more findings than GitHub takes.
func WriteCheck(w io.Writer, format Format, result policy.Result) error {
	if len(result.Incomplete) > 0 && (format == SARIF || format == GitHubSARIF || format == CodeQuality) {
		return fmt.Errorf("%w, so no %s is written: %s", policy.ErrIncomplete, format, result.Incomplete[0])
	}
	return formats[policy.Result]{
		Text:        checkText,
		JSON:        checkJSON,
		SARIF:       checkSARIF,
		GitHubSARIF: checkGitHubSARIF,
		CodeQuality: checkCodeQuality,
		Markdown:    checkMarkdown,
	}.write(w, format, result)
}

// formats lists the ways to write one type of result.
type formats[T any] map[Format]func(*output, T)

func (f formats[T]) write(w io.Writer, format Format, result T) error {
	write, ok := f[cmp.Or(format, Text)]
	if !ok {
		return fmt.Errorf("no format %q for this result: use %q or %q", format, Text, JSON)
	}
	out := &output{w: bufio.NewWriterSize(w, 64<<10)}
	write(out, result)
	if out.err != nil {
		return out.err
	}
	return out.w.Flush()
}

// positionsOf returns the positions of the items that pass a test.
func positionsOf[T any](items []T, test func(*T) bool) (positions []int) {
	for at := range items {
		if test(&items[at]) {
			positions = append(positions, at)
		}
	}
	return positions
}
