// Package doctest reads the project's Markdown pages, so that tests can hold
// their snippets and links to the product.
package doctest

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// A Page is one Markdown file.
type Page struct {
	Path string
	// Prose is the text outside the blocks.
	Prose  string
	Blocks []Block
}

// A Block is a fenced block of code.
type Block struct {
	// Place is the file and line of the opening fence.
	Place, Language, Text string
}

// Pages returns the pages at the module's root and under docs.
func Pages(t *testing.T, root string) (pages []Page) {
	t.Helper()
	for _, pattern := range []string{"*.md", "docs/*.md"} {
		paths, err := filepath.Glob(filepath.Join(root, pattern))
		require.NoError(t, err)
		for _, path := range paths {
			pages = append(pages, Read(t, path))
		}
	}
	require.NotEmpty(t, pages)
	return pages
}

// Blocks returns the blocks of all pages.
func Blocks(t *testing.T, root string) (blocks []Block) {
	t.Helper()
	for _, page := range Pages(t, root) {
		blocks = append(blocks, page.Blocks...)
	}
	return blocks
}

// Read reads one page.
func Read(t *testing.T, path string) Page {
	t.Helper()
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	page := Page{Path: path}
	var open *Block
	for i, line := range strings.Split(strings.ReplaceAll(string(data), "\r\n", "\n"), "\n") {
		switch language, fence := strings.CutPrefix(strings.TrimSpace(line), "```"); {
		case fence && open == nil:
			open = &Block{Place: fmt.Sprintf("%s:%d", filepath.Base(path), i+1), Language: language}
		case fence:
			page.Blocks, open = append(page.Blocks, *open), nil
		case open != nil:
			open.Text += line + "\n"
		default:
			page.Prose += line + "\n"
		}
	}
	require.Nil(t, open, "a fence is not closed")
	return page
}
