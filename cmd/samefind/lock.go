package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"github.com/gofrs/flock"
)

// A lockedFile is a file that no other command updates until it is unlocked, so
// that neither loses the other's work.
type lockedFile struct {
	name    string // with no link in it
	lock    *flock.Flock
	madeDir bool
}

// lockFile waits for its turn to update a file, which need not exist. The lock is
// on the file itself, so all ways to it meet there and nothing is left behind.
func (w *workspace) lockFile(ctx context.Context, name string) (*lockedFile, error) {
	const retryWait = 20 * time.Millisecond
	if name == "-" {
		return nil, errors.New(`"-" cannot be saved for the next run: name a file`)
	}
	to, err := routeTo(name)
	if err == nil && !isWithin(w.Root, to.end) {
		err = to.refuseLinkIn(w.Root)
	}
	if err != nil {
		return nil, err
	}
	f := &lockedFile{name: to.end}
	for {
		if dir := filepath.Dir(f.name); !exists(dir) {
			if err := os.MkdirAll(dir, 0o777); err != nil {
				return nil, err
			}
			f.madeDir = true
		}
		if locked, err := f.tryLock(); locked {
			return f, nil
		} else if err != nil && !errors.Is(err, fs.ErrNotExist) { // Another command removed the directory.
			return nil, fmt.Errorf("locking %s: %w", name, err)
		}
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(retryWait):
		}
	}
}

func (f *lockedFile) tryLock() (bool, error) {
	f.lock = f.newLock()
	if locked, err := f.lock.TryLock(); !locked {
		return false, err
	}
	// The last holder may have replaced or made the file since it was chosen.
	held, heldErr := f.lock.Stat()
	wanted, err := f.newLock().Stat()
	if heldErr == nil && err == nil && os.SameFile(held, wanted) {
		return true, nil
	}
	return false, errors.Join(heldErr, err, f.lock.Close())
}

// newLock returns the lock on the file or, until there is one, on its directory.
func (f *lockedFile) newLock() *flock.Flock {
	switch {
	case runtime.GOOS == "windows": // It can neither lock a directory nor replace an open file.
		return flock.New(f.name + ".lock")
	case exists(f.name):
		return flock.New(f.name, flock.SetFlag(os.O_RDONLY))
	}
	return flock.New(filepath.Dir(f.name), flock.SetFlag(os.O_RDONLY))
}

// unlock gives up the turn. Its removals fail, as they should, for a directory
// that is not empty and for a lock that the next command has opened.
func (f *lockedFile) unlock() {
	if f.madeDir {
		_ = os.Remove(filepath.Dir(f.name))
	}
	_ = f.lock.Close()
	if runtime.GOOS == "windows" {
		_ = os.Remove(f.lock.Path())
	}
}

func exists(name string) bool {
	_, err := os.Lstat(name)
	return !errors.Is(err, fs.ErrNotExist)
}
