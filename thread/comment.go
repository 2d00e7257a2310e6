package thread

import (
	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/digest"
	"github.com/samefind/samefind/internal/markdown"
	"github.com/samefind/samefind/policy"
)

// Limits on Markdown, in bytes.
const (
	maxTextBytes   = 30_000 // a finding's body and suggestion, in a thread
	maxPhraseBytes = 600    // a title, path or reason
	maxPlacesBytes = 4_000
)

// subjectOf returns what a marker says of a thread's live findings, and the places that
// its text names.
func subjectOf(live []*policy.Ruling, on spot, followUp bool) (_ subject, places string) {
	lead := live[0]
	var others []finding.Location
	for _, r := range live {
		others = append(append(others, r.Finding.Location), r.AlsoAt...)
	}
	// The forge follows the line that a thread is on, so that one goes unsaid.
	places = placesOf(others, on.Anchor != anchorSum(lead))

	f := lead.Finding
	gist := paragraphs(f.Severity.String(), places)
	if followUp { // Its place is as of the head that it names. An edit would bring in a model's latest words.
		gist = paragraphs(f.Severity.String(), f.Path)
	}
	if lead.Record.Secret {
		gist += "secret" // so that one found out later is masked
	} else if lead.Record.Deterministic {
		gist = paragraphs(gist, f.Title, f.Body, f.Suggestion)
	}
	kept := lead.Tracked
	kept.Status, kept.Excerpt = evolution.Persisting, ""
	kept.Categories, kept.ContextIDs, kept.Earlier, kept.Extra = nil, nil, nil, nil
	return subject{Finding: kept, spot: on, Gist: digest.Short(gist), Suggests: f.Suggestion != ""}, places
}

// placesOf lists the locations after the first, and that one too if asked.
func placesOf(locations []finding.Location, withFirst bool) string {
	var at, also string
	if withFirst && locations[0].Path != "" {
		at = "At: " + place(locations[0])
	}
	seen := map[string]bool{locations[0].String(): true}
	var others []finding.Location
	for _, l := range locations[1:] {
		if !seen[l.String()] {
			seen[l.String()] = true
			others = append(others, l)
		}
	}
	if len(others) > 0 {
		also = "Also at: " + list(others, ", ", maxPlacesBytes, place)
	}
	return paragraphs(at, also)
}

func place(l finding.Location) string { return fit(l.String(), maxPhraseBytes, markdown.Code) }

func severityName(s finding.Severity) string {
	if s == finding.Unknown {
		return "Unrated"
	}
	return capitalized(s.String())
}
