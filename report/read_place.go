package report

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/jsonx"
	"github.com/samefind/samefind/internal/lazy"
	"github.com/samefind/samefind/internal/place"
)

var (
	errNoLine   = errors.New(`this is no line, and is left out: write a number from 1`)
	errNoPlace  = errors.New(`this is no place, and is left out: write "path" and "line"`)
	errPlaceKey = errors.New(`this key is not read: if it holds the place, write "path" and "line"`)
)

// A placeReader gathers a place from the members of one object, in whichever of
// the common shapes they give it.
type placeReader struct {
	own, other finding.Location // under our keys, which go first, and under other tools'
	// doubt is about a member that may hold the place, and was not understood. It
	// matters only if no other member has a line.
	doubt error
}

// member reads the current member if it is part of a place.
func (p *placeReader) member(in *input, o *jsonx.Object) bool {
	also := func(keys ...string) bool { return slices.ContainsFunc(keys, o.Also) }
	switch {
	case o.Is("path"):
		fill(&p.own, p.value(in, parsePath))
	case o.Is("line"):
		at := p.value(in, parseLines)
		fill(&at, p.own)
		p.own = at
	case o.Also("end_line"):
		p.own.EndLine = cmp.Or(p.value(in, parseLines).LastLine(), p.own.EndLine)
	case o.Also("column"):
		p.own.Column = cmp.Or(readNumber(in), p.own.Column)
	case o.Also("end_column"):
		p.own.EndColumn = readNumber(in)
	case o.Also("side"):
		offset := in.Offset()
		if err := p.own.Side.UnmarshalText([]byte(looseText(in))); err != nil {
			in.warn(in.At(offset, err))
		}

	case also("file", "file_path", "filename", "absolute_file_path", "relative_file_path", "relevant_file"):
		fill(&p.other, p.value(in, parsePath))
	case also("start_line", "line_start", "line_number", "line_numbers", "line_no", "lines", "line_range", "start", "begin", "row"):
		fill(&p.other, p.value(in, parseLines))
	case also("line_end", "end"):
		end := p.value(in, parseLines)
		fill(&p.other, finding.Location{EndLine: end.Line, EndColumn: end.Column})
	case also("location", "locations", "code_location"),
		in.Kind() == '{' && also("range", "region", "position", "positions"): // Other kinds count bytes, or lines of a diff.
		fill(&p.other, p.value(in, parsePlace))
	default:
		return false
	}
	return true
}

var placeWord = lazy.Regexp(`(?:^|[_ -])(?i:file|path|line|loc|where)|[a-z](?:File|Path|Line|Loc)`)

// skip notes a member that nothing reads, if it is named like a place.
func (p *placeReader) skip(in *input, o *jsonx.Object) {
	if p.doubt == nil && p.own.Line+p.other.Line == 0 && placeWord().MatchString(o.Name()) {
		p.doubt = in.At(in.Offset(), errPlaceKey)
	}
}

// location returns the place, and names what could not be read of it.
func (p *placeReader) location(in *input) finding.Location {
	fill(&p.own, p.other)
	if p.doubt != nil && (p.own.Line == 0 || p.own.Path == "") {
		in.warn(p.doubt)
	}
	return p.own
}

// value reads part of a place: text or a number with parse, an object by its
// members, and a list by its first element or, if it is two lines, as a range.
func (p *placeReader) value(in *input, parse func(string) (finding.Location, error)) (at finding.Location) {
	switch offset := in.Offset(); in.Kind() {
	case '{':
		var inner placeReader
		empty := true // as the place of no file is written
		for o := in.Object(); o.Next(); empty = false {
			inner.member(in, &o)
		}
		if fill(&inner.own, inner.other); inner.own == at && !empty {
			inner.doubt = in.At(offset, errNoPlace)
		}
		at, p.doubt = inner.own, cmp.Or(p.doubt, inner.doubt)
	case '[':
		var count, second int
		in.List(func() {
			element := p.value(in, parse)
			if count++; count == 1 {
				at = element
			} else if element.Path == "" {
				second = element.LastLine()
			}
		})
		if count == 2 && at.EndLine == 0 && 0 < at.Line && at.Line < second {
			at.EndLine = second
		}
	default:
		var err error
		if at, err = parse(readScalar(in)); err != nil && p.doubt == nil {
			p.doubt = in.At(offset, err)
		}
	}
	return at
}

func parsePath(text string) (finding.Location, error) { return place.Path(text), nil }

func parseLines(text string) (finding.Location, error) {
	if n, ok := parseNumber(text); ok {
		return finding.Location{Line: n}, nil
	}
	if at, ok := place.Lines(text); ok {
		return at, nil
	}
	return finding.Location{}, errNoLine
}

// parsePlace reads lines, a path or both. Words such as "the login handler" are neither.
func parsePlace(text string) (finding.Location, error) {
	if at, err := parseLines(text); err == nil {
		return at, nil
	}
	at := place.Path(strings.ReplaceAll(text, "`", ""))
	if at.Line == 0 && (strings.Contains(at.Path, " ") || !strings.ContainsAny(at.Path, "./")) {
		return finding.Location{}, errNoPlace
	}
	return at, nil
}

// parseNumber reads a line or a column, also when written as 12.0. None is 0.
func parseNumber(text string) (int, bool) {
	if n, err := strconv.ParseUint(text, 10, 31); err == nil {
		return int(n), true
	}
	n, err := strconv.ParseFloat(cmp.Or(strings.TrimSpace(text), "0"), 64)
	if err != nil || n != math.Trunc(n) || n < 0 || n > math.MaxInt32 {
		return 0, false
	}
	return int(n), true
}

// readNumber reads a line or a column. Tools write -1, among others, for none.
func readNumber(in *input) int {
	n, _ := parseNumber(readScalar(in))
	return n
}

// fill gives l the parts that it lacks.
func fill(l *finding.Location, from finding.Location) {
	l.Path, l.Side = cmp.Or(l.Path, from.Path), cmp.Or(l.Side, from.Side)
	l.Line, l.EndLine = cmp.Or(l.Line, from.Line), cmp.Or(l.EndLine, from.EndLine)
	l.Column, l.EndColumn = cmp.Or(l.Column, from.Column), cmp.Or(l.EndColumn, from.EndColumn)
}
