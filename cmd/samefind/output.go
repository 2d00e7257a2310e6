package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/samefind/samefind/internal/text"
)

// An outputFile is where --output puts a report.
type outputFile struct {
	name   string
	stream bool // a pipe or a device, which is written to and never replaced
}

// clearOutput removes what an earlier run, or the change itself, left at a
// report's name, so that a run that fails leaves no report.
func clearOutput(name, workTree string) (outputFile, error) {
	dir, base := filepath.Split(name)
	to, err := routeTo(dir)
	if err == nil {
		err = to.refuseLinkIn(workTree)
	}
	if err != nil {
		return outputFile{}, err
	}
	out := outputFile{name: filepath.Join(to.end, base)}
	info, err := os.Lstat(out.name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return out, nil
	case err != nil:
		return out, err
	case info.IsDir():
		return out, fmt.Errorf("%s is a directory: name a file", name)
	case info.Mode().IsRegular(), info.Mode().Type() == fs.ModeSymlink && !namesStream(out.name):
		return out, os.Remove(out.name)
	}
	out.stream = true
	return out, nil
}

// namesStream reports whether a link is one of those, such as /dev/stdout, by
// which the system names the open files of a process.
func namesStream(link string) bool {
	return filepath.Dir(link) == "/dev" || strings.HasPrefix(link, "/proc/")
}

func (o outputFile) write(data []byte) error {
	if o.stream {
		return os.WriteFile(o.name, data, 0o666)
	}
	return replaceFile(o.name, data)
}

// printJSON prints a value as one line that is safe in a log.
func printJSON(w io.Writer, value any) error {
	data, err := json.Marshal(value)
	if err == nil {
		_, err = w.Write(append(text.InertJSON(data), '\n'))
	}
	return err
}
