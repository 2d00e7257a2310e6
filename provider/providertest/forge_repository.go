package providertest

import (
	"context"
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/samefind/samefind/code"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/thread"
)

// A repository holds the commits behind a [Forge].
type repository struct {
	lock       sync.Mutex
	commits    map[string]fakeCommit
	base, head string
}

type fakeCommit struct {
	parent string
	files  map[string]string
}

func (r *repository) push(files map[string]string) string {
	r.lock.Lock()
	defer r.lock.Unlock()
	r.head = r.commit(r.head, files)
	return r.head
}

// Rebase adds a commit with the given files, which may be none, to the base
// branch, and force-pushes the pull request onto it as one commit, whose ID it
// returns. The old commits are gone.
func (r *repository) Rebase(files map[string]string) string {
	r.lock.Lock()
	defer r.lock.Unlock()
	changes := map[string]string{}
	for _, path := range r.differing(r.base, r.head) {
		changes[path] = r.commits[r.head].files[path]
	}
	for r.head != r.base {
		parent := r.commits[r.head].parent
		delete(r.commits, r.head)
		r.head = parent
	}
	r.base = r.commit(r.base, files)
	r.head = r.commit(r.base, changes)
	return r.head
}

// Read implements [provider.Source]. The empty revision is the head.
func (r *repository) Read(ctx context.Context, rev, path string) (code.Content, error) {
	r.lock.Lock()
	defer r.lock.Unlock()
	commit, known := r.commits[r.orHead(rev)]
	content, present := commit.files[path]
	switch {
	case !known || !finding.IsLocal(path):
		return code.Content{}, ctx.Err()
	case !present:
		return code.Content{Presence: code.Absent}, ctx.Err()
	}
	return code.Content{Presence: code.Present, Data: []byte(content)}, ctx.Err()
}

// Changed implements [provider.Source].
func (r *repository) Changed(ctx context.Context, from, to string) ([]string, error) {
	r.lock.Lock()
	defer r.lock.Unlock()
	to = r.orHead(to)
	return slices.DeleteFunc(r.differing(from, to), func(path string) bool { return r.commits[to].files[path] == "" }), ctx.Err()
}

func (r *repository) orHead(rev string) string {
	if rev == "" {
		return r.head
	}
	return rev
}

func (r *repository) commit(parent string, changes map[string]string) string {
	files := map[string]string{}
	maps.Copy(files, r.commits[parent].files)
	maps.Copy(files, changes)
	maps.DeleteFunc(files, func(_, content string) bool { return content == "" })
	id := fmt.Sprintf("%.20x", sha256.Sum256(fmt.Appendf(nil, "%s %q", parent, files)))
	if r.commits == nil {
		r.commits = map[string]fakeCommit{}
	}
	r.commits[id] = fakeCommit{parent, files}
	return id
}

func (r *repository) differing(from, to string) []string {
	before, after := r.commits[from].files, r.commits[to].files
	paths := slices.AppendSeq(slices.Collect(maps.Keys(before)), maps.Keys(after))
	slices.Sort(paths)
	return slices.DeleteFunc(slices.Compact(paths), func(path string) bool { return before[path] == after[path] })
}

func (r *repository) ends() (base, head string) {
	r.lock.Lock()
	defer r.lock.Unlock()
	return r.base, r.head
}

func (r *repository) log() []thread.Commit {
	r.lock.Lock()
	defer r.lock.Unlock()
	var log []thread.Commit
	for id := r.head; id != r.base; id = r.commits[id].parent {
		log = append(log, thread.Commit{ID: id, Parents: []string{r.commits[id].parent}})
	}
	return log
}

func (r *repository) patch() []byte {
	r.lock.Lock()
	defer r.lock.Unlock()
	var out []byte
	for _, path := range r.differing(r.base, r.head) {
		before, after := r.commits[r.base].files[path], r.commits[r.head].files[path]
		oldName, newName := "a/"+path, "b/"+path
		out = fmt.Appendf(out, "diff --git %s %s\n", oldName, newName)
		switch {
		case before == "":
			out, oldName = append(out, "new file mode 100644\n"...), "/dev/null"
		case after == "":
			out, newName = append(out, "deleted file mode 100644\n"...), "/dev/null"
		}
		out = fmt.Appendf(out, "--- %s\n+++ %s\n", oldName, newName)
		out = appendHunk(out, slices.Collect(strings.Lines(before)), slices.Collect(strings.Lines(after)))
	}
	return out
}

// appendHunk writes one hunk that replaces all between the lines that two files
// start and end with.
func appendHunk(out []byte, before, after []string) []byte {
	const context = 3
	top, bottom, shorter := 0, 0, min(len(before), len(after))
	for top < shorter && before[top] == after[top] {
		top++
	}
	for top+bottom < shorter && before[len(before)-1-bottom] == after[len(after)-1-bottom] {
		bottom++
	}
	start, skipped := max(top-context, 0), max(bottom-context, 0)
	span := func(file []string) string {
		return fmt.Sprintf("%d,%d", min(start+1, len(file)), len(file)-start-skipped)
	}
	out = fmt.Appendf(out, "@@ -%s +%s @@\n", span(before), span(after))
	write := func(sign string, lines []string) {
		for _, line := range lines {
			out = append(out, sign+line...)
			if !strings.HasSuffix(line, "\n") {
				out = append(out, "\n\\ No newline at end of file\n"...)
			}
		}
	}
	write(" ", before[start:top])
	write("-", before[top:len(before)-bottom])
	write("+", after[top:len(after)-bottom])
	write(" ", before[len(before)-bottom:len(before)-skipped])
	return out
}
