package thread

import (
	"fmt"
	"net/url"
	"slices"
)

const (
	maxKeyBytes    = 64
	maxReviewBytes = 50_000
)

// review plans summary mode's review, unless this review key has had one.
func (p *plan) review() {
	key := p.Review.Key
	if key == "" || len(key) > maxKeyBytes {
		p.fail(fmt.Errorf("the review's key has %d bytes: give it one of 1 to %d", len(key), maxKeyBytes))
	}
	// A review cannot be edited, so one that failed must not use up the key.
	posted := slices.ContainsFunc(p.state.reviews, func(c ourComment) bool { return c.fields.Get("key") == key })
	if posted || len(p.Gate.Incomplete) > 0 {
		return
	}
	body := newMarker(reviewKind, p.state.publisher, url.Values{"key": {key}}).after(p.hostsSummary(paragraphs(p.verdict(), p.details(maxReviewBytes))))
	p.add(Write{Action: PostReview, Head: p.PullRequest.Head, Body: body, Why: "publish review " + key})
}

// check plans summary mode's check, unless the head shows it already.
func (p *plan) check() {
	state, title := p.outcome()
	check := Check{Name: "samefind/" + p.state.publisher, ExternalID: p.Review.Key, State: state, Title: capitalized(title)}
	if !slices.ContainsFunc(p.Checks, func(c Check) bool {
		return c.Name == check.Name && c.ExternalID == check.ExternalID && (c.State == state || c.State == Failed && state == Errored)
	}) {
		p.add(Write{Action: SetCheck, Head: p.PullRequest.Head, Check: check, Why: "mark the head as " + string(state)})
	}
}
