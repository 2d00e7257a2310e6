package review

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/samefind/samefind/diff"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/place"
)

// ErrNoChange is the error for a diff that has no files, which is often the trace
// of a failed command.
var ErrNoChange = errors.New("the diff is empty, so there is nothing to review")

// CheckDiff returns an error if no review of a diff could be complete: it is empty,
// or it hides the changes to a file that may be text. Git shows any file as binary
// if it holds a NUL or if .gitattributes says so, and the change decides both. So
// only a file that is deleted, or named as an image, a font, an archive or the like,
// may go unseen. To leave another out of a review, leave it out of the diff.
func CheckDiff(change *diff.Diff) error {
	if len(filesOf(change)) == 0 {
		return ErrNoChange
	}
	return checkShown(change)
}

func checkShown(change *diff.Diff) error {
	for _, file := range change.Files {
		switch {
		case file.Omitted:
			return fmt.Errorf("the diff lacks the changes to %q: take it from a checkout", nameOf(file))
		case file.Binary && file.NewPath != "" && !isAsset(file.NewPath):
			return fmt.Errorf("the diff shows %q as binary, and it may be text: make the diff with git diff --text, or leave the file out of it", nameOf(file))
		}
	}
	return nil
}

const assetExtensions = ".png .jpg .jpeg .gif .webp .avif .heic .bmp .tif .tiff .ico .icns .psd " +
	".ttf .otf .eot .woff .woff2 .mp3 .wav .ogg .flac .m4a .mp4 .mov .webm .avi .mkv " +
	".pdf .doc .docx .xls .xlsx .ppt .pptx .odt .ods .zip .tar .gz .tgz .bz2 .xz .zst .7z .jar .whl " +
	".bin .dat .db .sqlite .parquet .npy .npz .onnx .pb .mo .wasm .class .pyc .o .a .so .dylib .dll .exe"

func isAsset(name string) bool {
	return slices.Contains(strings.Fields(assetExtensions), strings.ToLower(path.Ext(name)))
}

// binaryFiles returns the names of the files that a diff does not show as text.
func binaryFiles(change *diff.Diff) (names []string) {
	for _, file := range filesOf(change) {
		if file.Binary {
			names = append(names, nameOf(file))
		}
	}
	return names
}

// placeIn ties a run to the diff that its model was shown.
func placeIn(change *diff.Diff, run finding.Run) finding.Run {
	run.Covered = change.Coverage()
	if err := checkShown(change); err != nil {
		run.Incomplete = cmp.Or(run.Incomplete, err.Error())
	}
	meant := bySpelling(change.Files)
	run = run.Clean("")
	for i := range run.Findings {
		f := &run.Findings[i]
		if change.File(f.Path, f.Side) != nil {
			continue
		}
		file := cmp.Or(change.File(f.Path, finding.NewSide), change.File(f.Path, finding.OldSide), meant(f.Path))
		if file == nil || file.Copied && f.Path == file.OldPath {
			continue
		}
		// On a side where its file is absent, a finding would pass for one whose
		// file has since been deleted.
		if file.NewPath == "" || f.Side == finding.OldSide && file.OldPath != "" {
			f.Path, f.Side = file.OldPath, finding.OldSide
		} else {
			f.Path, f.Side = file.NewPath, finding.NewSide
		}
	}
	return run.Clean("")
}

// bySpelling returns a function that finds the one file which a path may mean, or nil. A
// model often writes only the end of a path, or keeps git's prefix. A path with other
// folders too many may be a file outside the diff, which only a Tracker can tell.
func bySpelling(files []*diff.File) func(path string) *diff.File {
	byName := map[string]*diff.File{}
	for _, file := range files {
		byName[finding.CleanPath(nameOf(file))] = file
	}
	index := place.NewIndex(slices.Collect(maps.Keys(byName)))
	return func(path string) *diff.File {
		if names := index.EndingIn(path); len(names) == 1 {
			return byName[names[0]]
		} else if prefix, rest, _ := strings.Cut(path, "/"); len(names) == 0 && (prefix == "a" || prefix == "b") {
			return byName[rest]
		}
		return nil
	}
}

func nameOf(file *diff.File) string { return cmp.Or(file.NewPath, file.OldPath) }

func filesOf(change *diff.Diff) []*diff.File {
	if change == nil {
		return nil
	}
	return change.Files
}
