// Package reviewable tells whether a diff shows a reviewer all that changed.
package reviewable

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/samefind/samefind/diff"
)

// ErrNoChange is the error for a diff that has no files, which is often the trace
// of a failed command.
var ErrNoChange = errors.New("the diff is empty, so there is nothing to review")

// Check returns an error if no review of a diff could be complete: it is empty,
// or it hides the changes to a file that may be text. Git shows any file as binary
// if it holds a NUL or if .gitattributes says so, and the change decides both. So
// only a file that is deleted, or named as an image, a font, an archive or the like,
// may go unseen. To leave another out of a review, leave it out of the diff.
func Check(change *diff.Diff) error {
	if change == nil || len(change.Files) == 0 {
		return ErrNoChange
	}
	return CheckShown(change)
}

// CheckShown is [Check] for a diff that may be empty.
func CheckShown(change *diff.Diff) error {
	for _, file := range change.Files {
		switch {
		case file.Omitted:
			return fmt.Errorf("the diff lacks the changes to %q: take it from a checkout", cmp.Or(file.NewPath, file.OldPath))
		case file.Binary && file.NewPath != "" && !isAsset(file.NewPath):
			return fmt.Errorf("the diff shows %q as binary, and it may be text: make the diff with git diff --text, or leave the file out of it", file.NewPath)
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
