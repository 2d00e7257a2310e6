package main

import (
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/samefind/samefind/internal/testkit/doctest"
)

var (
	codeSpan = regexp.MustCompile("`[^`]*`")
	mention  = regexp.MustCompile("(?m)(?:^|`)samefind ([a-z]+)( [^`\n]*)?(?:`|$)")
	flagName = regexp.MustCompile(`--[a-z][a-z-]*`)
)

// Synopses and mentions in prose are no whole command lines, but name real flags.
func TestFlagsInTheDocsExist(t *testing.T) {
	for _, page := range doctest.Pages(t, "../..") {
		mentions := codeSpan.FindAllString(page.Prose, -1)
		for _, block := range page.Blocks {
			if block.Language == "" {
				mentions = append(mentions, block.Text)
			}
		}
		for _, match := range mention.FindAllStringSubmatch(strings.Join(mentions, "\n"), -1) {
			help := invoke(t, "", match[1], "--help")
			require.Contains(t, help.stdout, "Usage: samefind "+match[1], page.Path)
			assert.Subset(t, flagName.FindAllString(help.stdout, -1), flagName.FindAllString(match[2], -1), "%s: %s", page.Path, match[0])
		}
	}
}
