package wording_test

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"

	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/wording"
)

func TestHeadline(t *testing.T) {
	assert.Equal(t, "First line", wording.Headline(finding.Finding{Body: "\nFirst line\r\nSecond"}))
	long := wording.Headline(finding.Finding{Title: strings.Repeat("née ", 100)})
	assert.True(t, strings.HasSuffix(long, "née…"))
	assert.LessOrEqual(t, utf8.RuneCountInString(long), 120)
}
