package report

import (
	"github.com/go-json-experiment/json/jsontext"

	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/fingerprint"
	"github.com/samefind/samefind/policy"
)

func reviewJSON(out *output, review finding.Review) {
	run := review.Runs[0]
	out.openJSON(struct {
		finding.Run
		finding.Review
		// These hide keys that are streamed, or are no part of a run file.
		Findings struct{} `json:"findings,omitzero"`
		Runs     struct{} `json:"runs,omitzero"`
		Key      struct{} `json:"key,omitzero"`
	}{Run: run, Review: review})
	out.print(`"findings":`)
	jsonList(out, run.Findings, itself)
	out.print("}\n")
}

// A jsonFinding is a finding with what samefind worked out about it.
type jsonFinding struct {
	finding.Location
	Symbol             string           `json:"symbol"`
	RuleID             string           `json:"rule_id"`
	Label              string           `json:"label,omitempty"`
	Category           string           `json:"category,omitempty"`
	Severity           finding.Severity `json:"severity"`
	Title              string           `json:"title,omitempty"`
	Body               string           `json:"body,omitempty"`
	Suggestion         string           `json:"suggestion,omitempty"`
	ContextIDs         []string         `json:"context_ids,omitempty"`
	Extra              jsontext.Value   `json:"extra,omitempty"`
	Fingerprint        string           `json:"fingerprint"`
	ContentFingerprint string           `json:"content_fingerprint,omitempty"`
}

func toJSONFinding(f finding.Finding, r fingerprint.Record) jsonFinding {
	wire := jsonFinding{
		Location: f.Location, Symbol: r.Symbol, RuleID: r.Rule, Category: f.Category, Severity: f.Severity,
		Title: f.Title, Body: f.Body, Suggestion: f.Suggestion, ContextIDs: f.ContextIDs, Extra: jsontext.Value(f.Extra), Fingerprint: r.Stable(),
	}
	if f.RuleID != r.Rule {
		wire.Label = f.RuleID
	}
	if f.Line == 0 {
		wire.ContentFingerprint = fingerprint.Content(f)
	}
	return wire
}

func identitiesJSON(out *output, identities []evolution.Identity) {
	type jsonIdentity struct {
		ID string `json:"id"`
		jsonFinding
	}
	out.print(`{"findings":`)
	jsonList(out, identities, func(i evolution.Identity) jsonIdentity {
		return jsonIdentity{i.ID, toJSONFinding(i.Finding, i.Record)}
	})
	out.print("}\n")
}

type jsonEntry struct {
	ID       string            `json:"id"`
	State    policy.State      `json:"state,omitempty"`
	Blocking bool              `json:"blocking,omitzero"`
	Status   evolution.Status  `json:"status"`
	Outcome  evolution.Outcome `json:"outcome,omitempty"`
	ClosedBy evolution.Closure `json:"closed_by,omitempty"`
	Previous []int             `json:"previous"`
	Current  []int             `json:"current"`
	Reason   string            `json:"reason"`
	Changes  jsontext.Value    `json:"changes,omitzero"`
	Evidence jsontext.Value    `json:"evidence,omitzero"`
	Score    float64           `json:"score"`
	Likely   string            `json:"likely,omitempty"`
	jsonFinding
	AlsoAt     []finding.Location    `json:"also_at,omitempty"`
	Reporters  []string              `json:"reporters,omitempty"`
	Origins    []jsonOrigin          `json:"origins,omitempty"`
	Merged     []string              `json:"merged,omitempty"`
	Candidates []evolution.Candidate `json:"candidates,omitempty"`
}

// A jsonOrigin names an earlier report as a disposition must.
type jsonOrigin struct {
	PriorReviewKey string `json:"priorReviewKey"`
	Fingerprint    string `json:"fingerprint"`
}

// entryConverter returns a function that gives an entry's JSON form.
func entryConverter(out *output) func(evolution.Entry) jsonEntry {
	changes, evidence := memo[evolution.Changes]{}, memo[evolution.Clues]{}
	return func(e evolution.Entry) jsonEntry {
		wire := toJSONEntry(&e)
		wire.Changes, wire.Evidence = changes.encode(out, e.Changes), evidence.encode(out, e.Clues)
		return wire
	}
}

func toJSONEntry(e *evolution.Entry) jsonEntry {
	wire := jsonEntry{
		ID: e.ID, Status: e.Status, Previous: e.Previous, Current: e.Current, Reason: e.Reason,
		Score: e.Score, Merged: e.Merged, Candidates: e.Candidates, Likely: e.Likely, jsonFinding: toJSONFinding(e.Finding, e.Record), AlsoAt: e.AlsoAt,
	}
	if len(e.Current) == 0 {
		wire.Outcome, wire.ClosedBy = e.Outcome, e.ClosedBy
	}
	if len(e.Reporters) > 1 || len(e.Reporters) == 1 && e.Reporters[0] != "" {
		wire.Reporters = e.Reporters
	}
	if e.Status == evolution.Unresolved {
		for _, key := range e.Origins {
			wire.Origins = append(wire.Origins, jsonOrigin{key, e.ID})
		}
	}
	return wire
}

func comparisonJSON(out *output, result evolution.Result) {
	type jsonRejection struct {
		finding.Disposition
		Reason string `json:"reason"`
	}
	header := struct {
		Key          string                `json:"key,omitempty"`
		Head         string                `json:"head,omitempty"`
		Accepted     []finding.Disposition `json:"accepted_dispositions,omitempty"`
		Rejected     []jsonRejection       `json:"rejected_dispositions,omitempty"`
		JudgeFailure string                `json:"judge_failure,omitempty"`
	}{JudgeFailure: result.JudgeFailure, Key: result.Key, Head: result.Head, Accepted: result.Accepted}
	for _, r := range result.Rejected {
		header.Rejected = append(header.Rejected, jsonRejection{r.Disposition, r.Reason})
	}
	out.openJSON(header)
	out.print(`"entries":`)
	jsonList(out, result.Entries, entryConverter(out))
	out.print("}\n")
}

func checkJSON(out *output, result policy.Result) {
	out.openJSON(struct {
		Passed       bool               `json:"passed"`
		Violations   []policy.Violation `json:"violations"`
		Incomplete   []string           `json:"incomplete,omitempty"`
		Notices      []policy.Notice    `json:"notices,omitempty"`
		AddedIgnores []policy.Ignore    `json:"added_ignores,omitempty"`
	}{result.Passed, result.Violations, result.Incomplete, result.Notices, result.AddedIgnores})
	if resolved := where(result.Rulings, func(r *policy.Ruling) bool { return !r.Open() }); len(resolved) > 0 {
		out.print(`"resolved":`)
		convert := entryConverter(out)
		jsonList(out, resolved, func(r *policy.Ruling) jsonEntry { return convert(r.Entry) })
		out.print(",")
	}
	out.print(`"findings":`)
	open := where(result.Rulings, func(r *policy.Ruling) bool { return r.State != "" })
	convert := entryConverter(out)
	jsonList(out, open, func(r *policy.Ruling) jsonEntry {
		wire := convert(r.Entry)
		wire.State, wire.Blocking, wire.Reason = r.State, r.Blocking, r.Why
		return wire
	})
	out.print("}\n")
}

func stabilityJSON(out *output, producers []evolution.Stability) {
	out.print(`{"producers":`)
	jsonList(out, producers, itself)
	out.print("}\n")
}
