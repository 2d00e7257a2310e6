package snapshot

import (
	"context"
	"maps"
	"slices"

	"github.com/samefind/samefind/code"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/notebook"
	"github.com/samefind/samefind/internal/text"
)

// asCode returns a notebook as the code that it holds, and any other file as it is.
func (s *Snapshot) asCode(name string, content code.Content) code.Content {
	if !notebook.Is(name) {
		return content
	}
	data, _ := text.Decode(content.Data) // What cannot be decoded is no notebook.
	if book := notebook.Parse(data); book != nil {
		s.notebooks[name], content.Data = book, book.Code()
	}
	return content
}

// placeInNotebooks translates a linter's lines, which count through a notebook's code.
// A scanner that takes the notebook for plain text gives lines of the file already. That
// shows in a line past the code's end, or in a snippet that is on the line as given.
func (s *Snapshot) placeInNotebooks(ctx context.Context, run finding.Run) (finding.Run, error) {
	byPath := map[string][]int{}
	for i := range run.Findings {
		if name, _ := notebook.CutCell(run.Findings[i].Path); run.Deterministic && notebook.Is(name) {
			byPath[name] = append(byPath[name], i)
		}
	}
	if len(byPath) == 0 {
		return run, nil
	}
	if err := s.Read(ctx, slices.Collect(maps.Keys(byPath))); err != nil {
		return run, err
	}
	run.Findings = slices.Clone(run.Findings)
	for name, positions := range byPath {
		book := s.notebooks[name]
		places, counted := make([]finding.Location, len(positions)), book != nil
		for n, i := range positions {
			f := &run.Findings[i]
			_, cell := notebook.CutCell(f.Path)
			if f.Path, places[n] = name, f.Location; counted && f.Line > 0 {
				places[n], counted = book.Place(f.Location, cell)
				counted = counted && !book.HasOnLine(f.Line, f.Snippet)
			}
			places[n].Path = name
		}
		for n, i := range positions {
			if counted {
				run.Findings[i].Location = places[n]
			}
		}
	}
	return run, nil
}
