package secret

import (
	"slices"
	"sync"

	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/lex"
	"github.com/samefind/samefind/internal/parallel"
	"github.com/samefind/samefind/taxonomy"
)

// A Source returns the file at a path on one side of a change, or nil. It is safe for
// concurrent use.
type Source func(path string, side finding.Side) *File

// A report is a finding with what is known about it.
type report struct {
	*finding.Finding
	file     *File
	labelled bool
	// explained is true if it is labelled, and its file has a value that it may be about.
	explained bool
	// own holds the values that its text gives away.
	own map[string]bool
}

// Findings returns the findings of the runs, in order, with their text masked, and the
// values that were found. It does not modify the runs.
func Findings(runs []finding.Run, source Source) ([]finding.Finding, *Set) {
	var findings []finding.Finding
	var labelled []bool
	for _, run := range runs {
		if len(findings) == 0 {
			findings = slices.Clip(run.Findings) // Most reviews have one run and no secret.
		} else {
			findings = append(findings, run.Findings...)
		}
		labelled = append(labelled, Labels(run)...)
	}
	reportAt := func(i int) report {
		f := &findings[i]
		return report{Finding: f, file: source(f.Path, f.Side), labelled: labelled[i]}
	}
	type suspectReport struct {
		report
		at     int
		values []literal
	}
	suspects := parallel.Collect(len(findings), func(suspects []suspectReport, i int) []suspectReport {
		r := reportAt(i)
		if values := r.suspects(); values != nil || r.labelled {
			suspects = append(suspects, suspectReport{r, i, values})
		}
		return suspects
	})

	s, byPosition := ofFiles(findings, source), make(map[int]report, len(suspects))
	for _, r := range suspects {
		s.add(r.Path, r.file, r.values)
		byPosition[r.at] = r.report
	}
	s.sort()
	if s.values.shaped == nil && !slices.Contains(labelled, true) {
		return findings, nil
	}
	masked := make([]finding.Finding, len(findings))
	parallel.Each(len(masked), func(i int) {
		r, ok := byPosition[i]
		if !ok {
			r = reportAt(i)
		}
		masked[i] = s.mask(r)
	})
	return masked, s
}

// ofFiles returns the secrets in the files of some findings.
func ofFiles(findings []finding.Finding, source Source) *Set {
	s, seen := &Set{}, map[string]bool{}
	for i := range findings {
		path := findings[i].Path
		if i > 0 && path == findings[i-1].Path || seen[path] {
			continue
		}
		seen[path] = true
		for _, side := range [...]finding.Side{finding.NewSide, finding.OldSide} {
			if file := source(path, side); file != nil {
				s.add(path, file, slices.Concat(file.secrets, file.otherSide))
			}
		}
	}
	return s
}

// At returns the values of earlier findings about secrets, whose text is gone.
func At(places []finding.Location, source Source) *Set {
	runs := []finding.Run{{Findings: make([]finding.Finding, len(places))}}
	for i, at := range places {
		runs[0].Findings[i] = finding.Finding{Location: at, RuleID: taxonomy.Secret}
	}
	_, s := Findings(runs, source)
	return s
}

// suspects returns the values that a report adds to those of its file.
func (r *report) suspects() (found []literal) {
	note := func(text string, spans []span) {
		for _, s := range spans {
			if r.own == nil {
				r.own = map[string]bool{}
			}
			r.own[s.in(text)] = true
			found = append(found, literal{text: s.in(text), line: r.Line})
		}
	}
	read := func(text string) {
		if text == "" {
			return
		}
		spans := scanProse(text)
		if r.labelled {
			spans = slices.DeleteFunc(slices.AppendSeq(spans, shapedTokens(text, span{0, len(text)})), func(s span) bool { return r.file.isName(s.in(text)) })
		}
		note(text, append(spans, r.confirmed(text)...))
	}
	read(r.Title)
	read(r.Body)
	read(r.Suggestion)
	eachString("", decodeExtra(r.Extra), func(name, text string) {
		read(text)
		member := name + `: "` + text + `"` // the name may be a credential's
		note(member, scanProse(member))
	})
	if r.own != nil && r.file != nil { // A value is secret at its own line too, if the finding's is off.
		found = append(found, slices.DeleteFunc(r.file.near(r.Location, nearLines), func(l literal) bool { return !r.own[l.text] })...)
	}
	if r.labelled {
		inFile := r.file.suspects(r.Location)
		found, r.explained = append(found, inFile...), len(inFile) > 0 || r.file.Holds()
	}
	return found
}

func scanProse(text string) []span { return scanWith(text, lex.Unknown, lex.Prose, nil) } // Prose has no regions.

func (s *Set) mask(r report) finding.Finding {
	f := *r.Finding
	// A word on a neighbouring line is likelier meant as a word, unless credentials are the topic.
	topical := sync.OnceValue(func() bool { return strongestIn(f.Title) > none || strongestIn(f.Body) > none })
	values := func(text string) []span {
		return s.values.find(text, func(at span) bool {
			w := s.words[at.in(text)]
			near := r.own[at.in(text)] || r.labelled && len(w.lines[f.Path]) > 0 || f.Line > 0 && w.isWithin(0, f.Location) || w.isWithin(nearLines, f.Location) && topical()
			if w.ordinary {
				return near && isSetOff(text, at)
			}
			return near || isQuoted(text, at)
		})
	}
	mask := func(text string) string {
		if r.labelled {
			return replace(text, append(values(text), r.quotations(text)...))
		}
		return replace(text, values(text))
	}
	f.Title, f.Body, f.Suggestion = mask(f.Title), mask(f.Body), mask(f.Suggestion)
	f.ProducerID, f.Extra = replace(f.ProducerID, values(f.ProducerID)), maskExtra(f.Extra, mask)
	return f
}

// Finding masks the set's values in a finding of another review.
func (s *Set) Finding(f finding.Finding) finding.Finding {
	if s == nil {
		return f
	}
	return s.mask(report{Finding: &f})
}

// AsLabelled masks a finding as if it were labelled a secret, as another report of it was.
func AsLabelled(f finding.Finding) finding.Finding {
	labelled := f
	labelled.RuleID, labelled.Category = taxonomy.Secret, ""
	masked, _ := Findings([]finding.Run{{Findings: []finding.Finding{labelled}}}, func(string, finding.Side) *File { return nil })
	masked[0].RuleID, masked[0].Category = f.RuleID, f.Category
	return masked[0]
}
