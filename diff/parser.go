package diff

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"github.com/samefind/samefind/internal/limit"
)

// A parser frames its input by the counts in the "@@" lines, and hands go-diff
// one header at a time. Given a whole diff, go-diff tells content from headers
// by their looks, and so misreads a removed "-- x" or a hunk that is cut off.
type parser struct {
	line   string // the current line, without its ending
	number int    // of the current line
	rest   string // what follows it
	done   bool   // there is no current line

	room   []Line        // empty, with capacity for the lines of all hunks to come
	buffer *bufio.Reader // lent to go-diff, which would make one for each header
}

func newParser(input string) (*parser, error) {
	if len(input) > limit.DiffBytes || strings.Count(input, "\n") > limit.DiffLines {
		return nil, errTooLarge
	}
	p := &parser{rest: input, buffer: bufio.NewReader(nil)}
	p.next()
	return p, nil
}

// next moves to the next line, and returns the one that was current.
func (p *parser) next() string {
	current := p.line
	p.done = p.rest == ""
	p.line, p.rest, _ = strings.Cut(p.rest, "\n")
	p.line = strings.TrimRight(p.line, "\r")
	p.number++
	return current
}

func (p *parser) at(prefix string) bool { return strings.HasPrefix(p.line, prefix) }

func (p *parser) atNames() bool { return p.at("--- ") && strings.HasPrefix(p.rest, "+++ ") }

func (p *parser) reader(header string) io.Reader {
	p.buffer.Reset(strings.NewReader(header))
	return p.buffer
}

func (p *parser) errorf(format string, args ...any) error {
	return errorAt(p.number, format, args...)
}

func errorAt(line int, format string, args ...any) error {
	return fmt.Errorf("line %d: %s", line, fmt.Sprintf(format, args...))
}
