package report

import (
	"github.com/go-json-experiment/json/jsontext"

	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/fingerprint"
	"github.com/samefind/samefind/internal/digest"
	"github.com/samefind/samefind/policy"
)

func (e *encoder) identity(i *evolution.Identity) {
	e.raw("{")
	e.key("id").string(i.ID)
	e.finding(&i.Finding, &i.Record)
	e.raw("}")
}

// finding writes the members for a finding, with what samefind worked out about it.
func (e *encoder) finding(f *finding.Finding, r *fingerprint.Record) {
	e.optionalString("path", f.Path)
	e.optionalInt("line", f.Line)
	e.optionalInt("end_line", f.EndLine)
	e.optionalInt("column", f.Column)
	e.optionalInt("end_column", f.EndColumn)
	if f.Side != finding.NewSide {
		e.key("side").string(f.Side.String())
	}
	e.key("symbol").string(r.Symbol)
	e.key("rule_id").string(r.Rule)
	if f.RuleID != r.Rule {
		e.optionalString("label", f.RuleID)
	}
	e.optionalString("category", f.Category)
	e.key("severity").string(f.Severity.String())
	e.optionalString("title", f.Title)
	e.optionalString("body", f.Body)
	e.optionalString("suggestion", f.Suggestion)
	optionalList(e, "context_ids", f.ContextIDs)
	if len(f.Extra) > 0 {
		e.key("extra").value(jsontext.Value(f.Extra))
	}
	e.key("fingerprint").raw(`"`)
	e.text = append(digest.AppendStable(e.text, r.Path, r.Rule, r.Symbol), '"')
	if f.Line == 0 {
		e.key("content_fingerprint").string(fingerprint.Content(*f))
	}
}

// entry writes an entry, with a gate's ruling on it unless that is nil.
func (e *encoder) entry(entry *evolution.Entry, ruling *policy.Ruling) {
	e.raw("{")
	e.key("id").string(entry.ID)
	reason := entry.Reason
	if ruling != nil {
		reason = ruling.Why
		if e.optionalString("state", string(ruling.State)); ruling.Blocking {
			e.key("blocking").raw("true")
		}
	}
	e.key("status").string(string(entry.Status))
	if len(entry.Current) == 0 {
		e.optionalString("outcome", string(entry.Outcome))
		e.optionalString("closed_by", string(entry.ClosedBy))
	}
	encodeList(e.key("previous"), entry.Previous, (*encoder).int)
	encodeList(e.key("current"), entry.Current, (*encoder).int)
	e.key("reason").string(reason)
	if ruling != nil && entry.Status == evolution.Unresolved {
		e.key("still_open").string(entry.Reason)
	}
	if entry.Changes != 0 {
		e.key("changes").sharedValue(entry.Changes)
	}
	if entry.Clues != 0 {
		e.key("evidence").sharedValue(entry.Clues)
	}
	e.key("score").float(entry.Score)
	e.optionalString("likely", entry.Likely)
	e.finding(&entry.Finding, &entry.Record)
	optionalList(e, "also_at", entry.AlsoAt)
	if len(entry.Reporters) > 1 || len(entry.Reporters) == 1 && entry.Reporters[0] != "" {
		encodeList(e.key("reporters"), entry.Reporters, (*encoder).string)
	}
	if entry.Status == evolution.Unresolved {
		optionalList(e, "origins", originsOf(&entry.Tracked))
	}
	optionalList(e, "merged", entry.Merged)
	optionalList(e, "candidates", entry.Candidates)
	e.raw("}")
}

// A jsonOrigin names an earlier report as a disposition must.
type jsonOrigin struct {
	PriorReviewKey string `json:"priorReviewKey"`
	Fingerprint    string `json:"fingerprint"`
}

func originsOf(t *evolution.Tracked) (origins []jsonOrigin) {
	for _, key := range t.Origins {
		origins = append(origins, jsonOrigin{key, t.ID})
	}
	return origins
}
