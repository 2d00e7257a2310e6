package main

import (
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/samefind/samefind/evolution"
)

// historyName returns the value of --history, or "" if the flag was not given.
func historyName(flag *string) (string, error) {
	if flag == nil {
		return "", nil
	}
	if *flag == "" { // An unset variable in a job must not make it forget.
		return "", errors.New("--history is empty: name a file, or leave the flag out")
	}
	return *flag, nil
}

func saveHistory(name string, history evolution.History) error {
	data, err := history.MarshalJSON() // json.Marshal would read it all again
	if err != nil {
		return err
	}
	return replaceFile(name, append(data, '\n'))
}

// replaceFile writes a file whole or not at all, and makes its directory if need
// be. A file keeps its permissions, and a link is replaced, not followed.
func replaceFile(name string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		return err
	}
	draft, err := os.OpenFile(filepath.Join(filepath.Dir(name), ".samefind-"+rand.Text()), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return fmt.Errorf("saving %s: %w", name, err)
	}
	if old, missing := os.Lstat(name); missing == nil && old.Mode().IsRegular() {
		_ = draft.Chmod(old.Mode()) // Not every file system has permissions.
	}
	_, err = draft.Write(data)
	if err = errors.Join(err, draft.Sync(), draft.Close()); err == nil {
		err = os.Rename(draft.Name(), name)
	}
	if err != nil {
		return errors.Join(fmt.Errorf("saving %s: %w", name, err), os.Remove(draft.Name()))
	}
	return nil
}
