package subject

import "sort"

// The methods here find a file's statements by their lines.

const (
	// maxStatements bounds those that are read of one symbol or range of lines.
	maxStatements = 600
	// Outside any symbol, nearReach is how many statements on each side count as near a line,
	// and wideReach how many may come to be near it as the file changes.
	nearReach = 12
	wideReach = 150
)

// indexesBetween returns the range of the statements that have a part in a range of lines.
func (f *file) indexesBetween(first, last int) (from, end int) {
	from, end = f.firstFrom(first), f.firstFrom(last+1)
	// The comments within a statement follow it.
	for i := from - 1; i >= max(0, from-maxStatementTokens); i-- {
		if s := f.statement(i); s.tokens[0].class != remark {
			if s.last() >= first {
				from = i
			}
			break
		}
	}
	return from, max(from, end)
}

// between returns at most limit of the statements that have a part in a range of lines.
func (f *file) between(first, last, limit int) []*statement {
	from, end := f.indexesBetween(first, last)
	return f.statements(from, min(end, from+limit))
}

// around returns the statements of the symbol around a line or, if there is none
// or it is huge, those within reach of the line.
func (f *file) around(line, reach int) []*statement {
	if s := f.symbols.At(line); s.Name != "" {
		if from, end := f.indexesBetween(s.Start, s.End); end-from <= maxStatements {
			return f.statements(from, end)
		}
	}
	at := f.firstFrom(line)
	return f.statements(at-reach, at+reach+1)
}

// firstFrom returns the index of the first statement that starts on or after a line.
func (f *file) firstFrom(line int) int {
	return sort.Search(len(f.summaries), func(i int) bool { return int(f.summaries[i].line) >= line })
}

// near returns the statements around s.
func (s *statement) near() []*statement { return s.file.around(s.first(), nearReach) }
