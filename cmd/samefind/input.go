package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/report"
)

// maxInputBytes is the limit on a run file, a diff and a history alike.
const maxInputBytes = finding.MaxRunBytes

// readRun reads a run in any format, from a file or "-".
func (c *console) readRun(name string, w *workspace) (finding.Run, error) {
	run, err := parseFile(c, name, report.Reader{Root: w.Root}.Run)
	if w.linkedRoot != "" {
		run = run.Clean(w.linkedRoot)
	}
	return run, err
}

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
		return readAll(name, c.stdin, 0)
	}
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	return readAll(name, file, info.Size())
}

// readAll reads an input whose size is known, or 0, unless it is too large.
func readAll(name string, r io.Reader, size int64) (data []byte, err error) {
	switch {
	case size == 0:
		data, err = io.ReadAll(io.LimitReader(r, maxInputBytes+1))
	case size <= maxInputBytes:
		buffer := bytes.NewBuffer(make([]byte, 0, size+bytes.MinRead))
		_, err = buffer.ReadFrom(r)
		data = buffer.Bytes()
	}
	if max(size, int64(len(data))) > maxInputBytes {
		return nil, fmt.Errorf("%s: %w: an input holds at most 1 GiB: split it", displayName(name), finding.ErrTooLarge)
	}
	return data, err
}

func displayName(name string) string {
	if name == "-" {
		return "standard input"
	}
	return name
}
