package intake

import (
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/limit"
)

// maxNameBytes bounds the names that are stored with every finding.
const maxNameBytes = 1024

// CheckRun returns the first thing that is wrong with a run, if any.
func CheckRun(r finding.Run) error {
	if len(r.Findings) > limit.Findings {
		return fmt.Errorf("%w: %d findings, and a run holds at most %d: split the run", finding.ErrTooLarge, len(r.Findings), limit.Findings)
	}
	if max(len(r.Producer), len(r.Version), len(r.Category), len(r.Head)) > maxNameBytes {
		return fmt.Errorf(`%w: "producer", its version, "category" and "head" hold at most %d bytes each: shorten them`, finding.ErrTooLarge, maxNameBytes)
	}
	for i := range r.Findings {
		if err := CheckFinding(&r.Findings[i]); err != nil {
			return fmt.Errorf("findings[%d]: %w", i, err)
		}
	}
	return nil
}

// CheckFinding returns the first thing that is wrong with a finding, if any.
func CheckFinding(f *finding.Finding) error {
	size := len(f.Title) + len(f.Body) + len(f.Suggestion) + len(f.Path) + len(f.RuleID) + len(f.Category) + len(f.ProducerID)
	switch {
	case size > limit.TextBytes:
		return fmt.Errorf("%w: %d bytes of text, and a finding holds at most 1 MiB: shorten it", finding.ErrTooLarge, size)
	case strings.TrimSpace(f.Title) == "" && strings.TrimSpace(f.Body) == "":
		return errors.New(`no text: give the finding a "title" or a "body"`)
	case min(f.Line, f.EndLine, f.Column, f.EndColumn) < 0, max(f.Line, f.EndLine, f.Column, f.EndColumn) > math.MaxInt32:
		return errors.New("line or column out of range: count from 1, or leave it out")
	}
	return CheckExtra(f.Extra)
}

// CheckExtra says what keeps a history from storing a finding's own fields, if anything.
func CheckExtra(extra []byte) error {
	switch {
	case len(extra) > limit.ExtraBytes:
		return fmt.Errorf(`%w: "extra" has %d bytes, and holds at most 4 KiB: shorten it`, finding.ErrTooLarge, len(extra))
	case len(extra) > 0 && !jsontext.Value(extra).IsValid():
		return errors.New(`"extra" is not JSON in UTF-8 with each key once: write it with a JSON encoder`)
	}
	return nil
}
