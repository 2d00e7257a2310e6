package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"

	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/collector"
	"github.com/samefind/samefind/internal/limit"
)

// maxInputBytes is the limit on a run file, a diff and a history alike.
const maxInputBytes = limit.RunBytes

// parseFile reads a file or "-", and names it in any error.
func parseFile[T any](c *console, name string, parse func([]byte) (T, error)) (value T, err error) {
	data, err := c.readFile(name)
	if err != nil {
		return value, err
	}
	if value, err = parse(data); err != nil {
		err = fmt.Errorf("%s: %w", displayName(name), err)
	}
	return value, err
}

// readFile reads a file, or standard input if the name is "-".
func (c *console) readFile(name string) ([]byte, error) {
	if name == "-" {
		if c.stdinRead.Swap(true) {
			return nil, errors.New(`standard input can be read once: give "-" for one file only`)
		}
		return readAll(name, c.stdin)
	}
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return readAll(name, file)
}

// readAll reads an input unless it is too large. It gathers a pipe in pieces, so
// that a refusal takes no more memory than the limit.
func readAll(name string, r io.Reader) ([]byte, error) {
	const pieceBytes = 1 << 20
	var size, read int64 // as far as it is known, and so far
	if file, ok := r.(fs.File); ok {
		if info, err := file.Stat(); err == nil {
			size = info.Size()
		}
	}
	collector.Expect(min(size, maxInputBytes))
	var pieces [][]byte
	for max(size, read) <= maxInputBytes {
		piece := make([]byte, cmp.Or(max(size-read, 0), pieceBytes)+1) // one more, to meet the end
		n, err := io.ReadFull(r, piece)
		pieces, read = append(pieces, piece[:n]), read+int64(n)
		switch ended := errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF); {
		case ended && len(pieces) == 1:
			return pieces[0], nil
		case ended && read <= maxInputBytes:
			return slices.Concat(pieces...), nil
		case !ended && err != nil:
			return nil, err
		}
	}
	return nil, fmt.Errorf("%s: %w: an input holds at most 1 GiB: split it", displayName(name), finding.ErrTooLarge)
}

func displayName(name string) string {
	if name == "-" {
		return "standard input"
	}
	return name
}
