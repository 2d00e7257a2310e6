package evolution

import (
	"errors"
	"fmt"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/jsonx"
	"github.com/samefind/samefind/internal/limit"
	"github.com/samefind/samefind/internal/text"
)

const historyVersion = 3

// historyFile is the format; see docs/history.md. Earlier versions only lack some keys.
type historyFile struct {
	Version   int         `json:"version"`
	Reviews   []Stamp     `json:"reviews,omitempty"`
	Findings  []Tracked   `json:"findings"`
	Stability []Stability `json:"stability,omitempty"`
	Judged    []judgement `json:"judged,omitempty"`
}

// ParseHistory reads a history as [History.MarshalJSON] wrote it, in UTF-8 or
// UTF-16. One that is damaged, or of a newer version, is an error: to start
// afresh instead would drop its open findings.
func ParseHistory(data []byte) (History, error) {
	data, err := text.Decode(data)
	if err != nil {
		return History{}, err
	}
	var h History
	err = h.UnmarshalJSON(data)
	return h, err
}

// MarshalJSON writes the history in the current version of the format.
func (h History) MarshalJSON() ([]byte, error) {
	file := historyFile{Version: historyVersion, Reviews: h.Reviews, Findings: h.Findings, Stability: h.Stability, Judged: h.Judgements.latest}
	return json.Marshal(file, json.Deterministic(true), jsontext.AllowInvalidUTF8(true))
}

// UnmarshalJSON is [ParseHistory] for a history inside other JSON.
func (h *History) UnmarshalJSON(data []byte) error {
	// A newer format need not fit this one's types, so its version is read first.
	var header struct {
		Version int `json:"version"`
	}
	if err := jsonx.Unmarshal(data, &header); err != nil {
		return damaged(err)
	}
	if header.Version > historyVersion {
		return fmt.Errorf("the history was written by a newer samefind (version %d, and this one reads %d): upgrade samefind", header.Version, historyVersion)
	}
	var file historyFile
	if err := jsonx.Unmarshal(data, &file, json.RejectUnknownMembers(true)); err != nil {
		return damaged(err)
	}
	if err := file.validate(); err != nil {
		return damaged(err)
	}
	*h = History{Reviews: file.Reviews, Stability: file.Stability, Judgements: Judgements{}.with(file.Judged)}
	if len(file.Findings) > 0 {
		h.Findings = file.Findings
	}
	return nil
}

func damaged(err error) error {
	return fmt.Errorf("damaged history: %w; restore it, or remove it to start afresh", err)
}

func (f historyFile) validate() error {
	switch {
	case f.Version < 1:
		return errors.New(`"version" is missing or unknown`)
	case f.Findings == nil:
		return errors.New(`"findings" is missing`)
	case len(f.Findings) > limit.HistoryFindings:
		return fmt.Errorf("%w: %d findings", finding.ErrTooLarge, len(f.Findings))
	}
	seen := make(map[string]bool, len(f.Findings))
	for i := range f.Findings {
		t := &f.Findings[i]
		switch {
		case t.ID == "" || seen[t.ID]:
			return fmt.Errorf("findings[%d]: the ID is missing or repeated", i)
		case !t.Status.Reported() && t.Status != Resolved && t.Status != Unresolved:
			return fmt.Errorf("findings[%d]: unknown status %q", i, t.Status)
		case t.Record.Rule == "":
			return fmt.Errorf("findings[%d]: the record is missing", i)
		}
		seen[t.ID] = true
	}
	return nil
}
