// Package filestore is a [provider.Store] in a directory, with one JSON file for
// each pull request. The processes of one machine can share it.
package filestore

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
	"github.com/natefinch/atomic"

	"github.com/samefind/samefind/internal/digest"
	"github.com/samefind/samefind/internal/jsonx"
	"github.com/samefind/samefind/internal/ledger"
	"github.com/samefind/samefind/internal/text"
	"github.com/samefind/samefind/provider"
)

const (
	version       = 1
	lockRetryWait = 2 * time.Millisecond
)

// A file is a pull request's record as it is saved.
type file struct {
	Version     int    `json:"version"`
	PullRequest string `json:"pull_request"`
	ledger.Record
}

type directory string

// Open returns the store in dir, which it creates if need be. A file that is
// damaged, or of a newer version, is an error when it is used, and is left as it is.
func Open(dir string) (provider.Store, error) {
	dir, err := filepath.Abs(dir)
	if err == nil {
		err = os.MkdirAll(dir, 0o700)
	}
	if err != nil {
		return nil, fmt.Errorf("open store: %w", err)
	}
	return ledger.Store(directory(dir).with), nil
}

func (d directory) with(ctx context.Context, pullRequest string, use func(*ledger.Record) bool) error {
	// A hash is a safe name on any system, whatever its rules on length and case.
	stem := filepath.Join(string(d), digest.Full(pullRequest))
	lock := flock.New(stem + ".lock")
	if _, err := lock.TryLockContext(ctx, lockRetryWait); err != nil {
		return fmt.Errorf("lock %s: %w", lock.Path(), err)
	}
	defer lock.Close()

	name := stem + ".json"
	f, err := read(name, pullRequest)
	if err != nil || !use(&f.Record) {
		return err
	}
	data, err := json.MarshalIndent(f, "", "  ")
	if err != nil {
		return err
	}
	return atomic.WriteFile(name, bytes.NewReader(append(data, '\n')))
}

func read(name, pullRequest string) (file, error) {
	data, err := os.ReadFile(name)
	if errors.Is(err, fs.ErrNotExist) {
		return file{Version: version, PullRequest: pullRequest}, nil
	}
	if err != nil {
		return file{}, err
	}
	var f file
	if data, err = text.Decode(data); err == nil {
		err = jsonx.Unmarshal(data, &f)
	}
	switch {
	case f.Version > version:
		return file{}, fmt.Errorf("%s is of version %d, and this samefind reads version %d: upgrade it", name, f.Version, version)
	case err != nil:
		return file{}, fmt.Errorf("%s: %w", name, err)
	case f.Version != version || f.PullRequest != pullRequest:
		return file{}, fmt.Errorf("%s is not the record of %q: restore it, or remove it to start afresh", name, pullRequest)
	}
	return f, nil
}
