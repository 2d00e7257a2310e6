package gittest

import (
	"maps"
	"os"
	"path/filepath"
)

// Edit is like Commit, but empty text deletes a file that is there.
func (r *Repo) Edit(files map[string]string) string {
	r.t.Helper()
	files = maps.Clone(files)
	maps.DeleteFunc(files, func(name, text string) bool {
		return text == "" && os.Remove(filepath.Join(r.Dir, filepath.FromSlash(name))) == nil
	})
	return r.Commit(files)
}
