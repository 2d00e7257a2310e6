package report

import (
	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/finding"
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

func identitiesJSON(out *output, identities []evolution.Identity) {
	out.print(`{"findings":`)
	out.jsonLines(len(identities), func(e *encoder, i int) { e.identity(&identities[i]) })
	out.print("}\n")
}

func comparisonJSON(out *output, listing evolution.Listing) {
	result := listing.Rest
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
	out.jsonLines(listing.Len, func(e *encoder, i int) { e.entry(new(listing.Entry(i)), nil) })
	out.print("}\n")
}

func checkJSON(out *output, result policy.Result) {
	out.openJSON(struct {
		Passed       bool               `json:"passed"`
		Violations   []policy.Violation `json:"violations"`
		Incomplete   []string           `json:"incomplete,omitempty"`
		Notices      []policy.Notice    `json:"notices,omitempty"`
		AddedIgnores []policy.Ignore    `json:"added_ignores,omitempty"`
		JudgeFailure string             `json:"judge_failure,omitempty"`
	}{result.Passed, result.Violations, result.Incomplete, result.Notices, result.AddedIgnores, result.JudgeFailure})
	if resolved := positionsOf(result.Rulings, func(r *policy.Ruling) bool { return !r.Open() }); len(resolved) > 0 {
		out.print(`"resolved":`)
		out.jsonLines(len(resolved), func(e *encoder, i int) { e.entry(&result.Rulings[resolved[i]].Entry, nil) })
		out.print(",")
	}
	out.print(`"findings":`)
	open := positionsOf(result.Rulings, func(r *policy.Ruling) bool { return r.State != "" })
	out.jsonLines(len(open), func(e *encoder, i int) {
		ruling := &result.Rulings[open[i]]
		e.entry(&ruling.Entry, ruling)
	})
	out.print("}\n")
}

func stabilityJSON(out *output, producers []evolution.Stability) {
	out.print(`{"producers":`)
	jsonList(out, producers, itself)
	out.print("}\n")
}
