package main

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
	"github.com/natefinch/atomic"

	"github.com/samefind/samefind/evolution"
)

// saveHistory writes a history to a file, if one is named.
func saveHistory(name string, history evolution.History) error {
	if name == "" {
		return nil
	}
	data, err := json.Marshal(history)
	if err != nil {
		return err
	}
	return replaceFile(name, append(data, '\n'))
}

// replaceFile writes a file whole or not at all, and makes its directory if need be.
func replaceFile(name string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		return err
	}
	target, missing := filepath.EvalSymlinks(name)
	if missing == nil {
		return atomic.WriteFile(target, bytes.NewReader(data))
	}
	if err := atomic.WriteFile(name, bytes.NewReader(data)); err != nil {
		return err
	}
	return os.Chmod(name, 0o644) // it was made as a private temporary file
}

// lockFile waits until no other command of this user is updating a file, so that
// neither loses the other's work. The lock lies outside the repository, where it
// cannot get committed.
func lockFile(ctx context.Context, name string) (io.Closer, error) {
	name, err := filepath.Abs(name)
	if err != nil {
		return nil, err
	}
	sum := sha256.Sum256([]byte(name))
	lock := flock.New(filepath.Join(os.TempDir(), fmt.Sprintf("samefind-%d-%x.lock", os.Getuid(), sum[:8])))
	if _, err := lock.TryLockContext(ctx, 50*time.Millisecond); err != nil {
		return nil, fmt.Errorf("locking %s: %w", name, err)
	}
	return lock, nil
}
