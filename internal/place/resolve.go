package place

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/intake"
	"github.com/samefind/samefind/internal/lazy"
)

// An Index finds the files that a path may mean, where no file has that very path.
type Index struct {
	files, folders map[string]bool
	byEnd          map[string][]string // the files that end in some folders and a name
}

// NewIndex returns an index of a repository's files, by clean path.
func NewIndex(files []string) *Index {
	x := &Index{files: make(map[string]bool, len(files)), folders: map[string]bool{}, byEnd: map[string][]string{}}
	for _, file := range files {
		x.files[file], x.folders[path.Dir(file)] = true, true
		for _, end := range ends(file) {
			x.byEnd[end] = append(x.byEnd[end], file)
		}
	}
	return x
}

// ends returns "b/c" and "c" for "a/b/c".
func ends(name string) (all []string) {
	const most = 32
	for _, end, found := strings.Cut(name, "/"); found; _, end, found = strings.Cut(end, "/") {
		all = append(all, end)
	}
	return all[max(len(all)-most, 0):]
}

// EndingIn returns the files whose path is name with more folders in front.
func (x *Index) EndingIn(name string) []string { return x.byEnd[name] }

// Candidates returns the files that a path may mean: those that it names with folders
// too few in front or, failing that, with the fewest folders too many. The latter may
// also count from dir.
func (x *Index) Candidates(name, dir string) []string {
	if files := x.EndingIn(name); len(files) > 0 || x.folders[path.Dir(name)] {
		return files // In a folder that exists, it may simply be a file that is gone.
	}
	var files []string
	for _, end := range ends(name) {
		for _, file := range slices.Compact([]string{end, path.Join(dir, end)}) {
			if x.files[file] {
				files = append(files, file)
			}
		}
		// "/src/a.go" is no likelier to be "src/a.go" than "a.go" in a container's /src.
		if len(files) > 0 && name != "/"+end {
			break
		}
	}
	return slices.Compact(files)
}

// An origin is what a producer's paths start with, and what the repository's have in its place.
type origin struct{ written, meant string }

func originOf(written, meant string) origin {
	for path.Base(written) == path.Base(meant) && written != "." && written != "/" && meant != "." {
		written, meant = path.Dir(written), path.Dir(meant)
	}
	return origin{written, meant}
}

// Choose picks, for each path of a linter's run, one of the files that it may mean. A
// linter has one origin for all its paths, so the choice that fits the most of them
// wins, and a tie is an error. A path stays as it is unless another origin fits more
// paths than exist as they are written.
func Choose(candidates map[string][]string) (map[string]string, error) {
	votes := map[origin]int{}
	for written, files := range candidates {
		for _, file := range files {
			votes[originOf(written, file)]++
		}
	}
	asWritten := origin{".", "."}
	chosen := map[string]string{}
	for _, written := range slices.Sorted(maps.Keys(candidates)) {
		support := func(file string) int { return votes[originOf(written, file)] }
		files := slices.SortedFunc(slices.Values(candidates[written]), func(a, b string) int {
			return cmp.Or(cmp.Compare(support(b), support(a)), strings.Compare(a, b))
		})
		switch {
		case len(files) == 0, !slices.Contains(files, written) && support(files[0]) <= votes[asWritten]:
		case len(files) > 1 && support(files[0]) == support(files[1]):
			return nil, fmt.Errorf("the path %q may mean %q or %q: say where the run's paths count from, with --path-prefix or --strip-prefix", written, files[0], files[1])
		case files[0] != written:
			chosen[written] = files[0]
		}
	}
	// The same origin holds for files that git ignores, or that are gone.
	origins := map[origin]bool{}
	for written, file := range chosen {
		origins[originOf(written, file)] = true
	}
	if len(origins) == 1 && votes[asWritten] == 0 {
		for only := range origins {
			for written, files := range candidates {
				if rest, under := strings.CutPrefix(written, only.written+"/"); under && len(files) == 0 {
					chosen[written] = path.Join(only.meant, rest)
				}
			}
		}
	}
	return chosen, nil
}

var imageTag = lazy.Regexp(`(?::\w[\w.-]*)?(?:@sha256:[0-9a-f]+)?$`)

// Untag returns the name of a container image without its tag or digest, which each
// build changes. Scanners write it where a path goes.
func Untag(name string) string {
	if !strings.Contains(name, ":") {
		return name
	}
	return imageTag().ReplaceAllLiteralString(name, "")
}

// Rewrite returns a copy of a run with rewrite applied to the paths of its findings and
// of what it covered.
func Rewrite(run finding.Run, rewrite func(string) string) finding.Run {
	run.Findings, run.Covered = slices.Clone(run.Findings), slices.Clone(run.Covered)
	for i := range run.Findings {
		run.Findings[i].Path = rewrite(run.Findings[i].Path)
	}
	for i := range run.Covered {
		run.Covered[i].Path = rewrite(run.Covered[i].Path)
	}
	return run
}

// Rebase returns a run whose paths have lost one folder at their front and, if they
// are then relative, gained another. They are then exact. Either folder may be empty.
func Rebase(run finding.Run, from, to string) finding.Run {
	from, to = intake.CleanPath(from), intake.CleanPath(to)
	run = Rewrite(run.Clean(""), func(name string) string {
		if from != "" {
			name = strings.TrimPrefix(name, strings.TrimSuffix(from, "/")+"/")
		}
		if name == "" || path.IsAbs(name) || strings.Contains(name, ":/") {
			return name
		}
		return path.Join(to, name)
	})
	run.PathsExact = true
	return run
}
