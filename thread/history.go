package thread

import (
	"errors"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/digest"
	"github.com/samefind/samefind/internal/limit"
	"github.com/samefind/samefind/policy"
)

// A history that outgrows the summary goes in further comments.
const (
	pageBytes = 58_000
	maxPages  = 100
)

// maxRefusals is the most refused anchors that a summary remembers.
const maxRefusals = 200

// loadHistory reads the history from the summary, or from the pages that it names.
func (s State) loadHistory() (evolution.History, error) {
	parts := []string{s.summary.fields.Get("data")}
	sums := s.summary.fields["page"]
	if len(sums) > maxPages {
		return evolution.History{}, fmt.Errorf("%w: it names %d pages of history", finding.ErrTooLarge, len(sums))
	}
	pages := s.pagesBySum()
	for _, sum := range sums {
		page, ok := pages[sum]
		if !ok {
			return evolution.History{}, errors.New("a comment that holds part of its history is missing or damaged")
		}
		parts = append(parts, page.fields.Get("data"))
	}
	var history evolution.History
	if err := new(packer).unpack(strings.Join(parts, ""), maxHistoryBytes, &history); err != nil {
		return evolution.History{}, fmt.Errorf("its history cannot be read: %w", err)
	}
	return history, nil
}

func (s State) pagesBySum() map[string]ourComment {
	pages := map[string]ourComment{}
	for _, page := range s.pages {
		pages[digest.Short(page.fields.Get("data"))] = page
	}
	return pages
}

// summarize plans the summary, given how many threads the plan will leave.
func (p *plan) summarize(threads int) {
	var old marker
	write := Write{Action: PostComment, Why: "post the summary"}
	if s := p.state.summary; s != nil {
		old, write = s.marker, Write{Action: EditComment, Comment: s.id, Why: "update the summary"}
	}
	fields := url.Values{"reviewed": {old.fields.Get("reviewed")}, "patch": {old.fields.Get("patch")}, "threads": {strconv.Itoa(threads)}}
	if len(p.Gate.Incomplete) == 0 {
		fields.Set("reviewed", p.PullRequest.Head)
		fields.Set("patch", patchSum(p.Diff))
	}
	fields.Set("dismissed", strconv.Itoa(len(p.overview.Dismissed)))
	fields["said"] = p.linksToKeep()
	fields["refused"] = slices.Sorted(maps.Keys(p.refused))[:min(len(p.refused), maxRefusals)]
	text, history := p.hostsSummary(p.summaryText()), p.historyToKeep()
	data, err := p.packer.pack(history, maxHistoryBytes)
	if err != nil || len(data) > maxPages*pageBytes {
		p.fail(fmt.Errorf("%w: the history of %d findings does not fit in %d comments: baseline those that the pull request did not cause",
			finding.ErrTooLarge, len(history.Findings), maxPages))
		return
	}
	fields.Set("data", data)
	// A checksum, and not the body, shows a change: a forge may tidy the body.
	fields.Set("sum", digest.Short(paragraphs(text, fields.Encode())))
	if fields.Get("sum") == old.fields.Get("sum") {
		return
	}
	fields.Set("category", categoryOf(p.Review.Runs)+"/") // not worth an edit of its own
	summary := newMarker(summaryKind, p.state.publisher, fields)
	if len(paragraphs(summary.after(text), old.remark)) >= limit.CommentBytes {
		fields["data"], fields["page"] = nil, p.spill(data, old.fields["page"])
	}
	write.Body = paragraphs(summary.after(text), old.remark)
	p.add(write)
}

// spill plans the pages that hold data, and returns their checksums. The pages in
// use stay as they are, so the old history is whole until the one write that
// switches the summary over. The next history takes their place.
func (p *plan) spill(data string, inUse []string) (sums []string) {
	var parts []string
	for part := range slices.Chunk([]byte(data), pageBytes) {
		parts, sums = append(parts, string(part)), append(sums, digest.Short(string(part)))
	}
	spare := slices.DeleteFunc(slices.Clone(p.state.pages), func(page ourComment) bool {
		sum := digest.Short(page.fields.Get("data"))
		return slices.Contains(inUse, sum) || slices.Contains(sums, sum)
	})
	text := "<sub>Storage for the review history of " + phrase(p.state.publisher) + ". Please leave this comment as it is.</sub>"
	present := p.state.pagesBySum()
	for i, part := range parts {
		if _, ok := present[sums[i]]; ok {
			continue
		}
		write := Write{Action: PostComment, Why: fmt.Sprintf("store part %d of %d of the history", i+1, len(parts))}
		write.Body = newMarker(pageKind, p.state.publisher, url.Values{"data": {part}}).after(text)
		if len(spare) > 0 {
			write.Action, write.Comment, spare = EditComment, spare[0].id, spare[1:]
		}
		p.add(write)
	}
	return sums
}

// historyToKeep leaves out a linter's baselined findings that never had a thread.
// The baseline remembers them, and there may be a whole repository of them.
func (p *plan) historyToKeep() evolution.History {
	history := p.History
	history.Findings = slices.DeleteFunc(slices.Clone(history.Findings), func(t evolution.Tracked) bool {
		r := p.rulings[t.ID]
		return r != nil && r.State == policy.Baselined && r.Status == evolution.New && t.Record.Deterministic && p.home[t.ID] == nil
	})
	for i := range history.Findings {
		history.Findings[i].Categories = nil // each category has a summary of its own
	}
	return history
}
