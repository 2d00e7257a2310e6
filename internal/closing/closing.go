// Package closing defines the line with which a reviewer that answers in prose
// says that it has finished. The line counts the findings, so that a reader knows
// whether it has them all.
package closing

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/samefind/samefind/internal/lazy"
)

// Form is the line as a prompt or a message shows it.
const Form = "Review complete: N findings"

// Emphasis and emoji may stand around the words. A quotation mark may not.
var line = lazy.Regexp(`(?i)^[\s*_#\p{So}\x{FE0F}]*review complete[*_]*:[\s*_]*(\d{1,9}) (?:finding|issue)s?(?: found)?[\s*_.!]*$`)

// Cut returns text without its last line, and the number of findings which that
// line states. If it is not the closing line, Cut returns text and false.
func Cut(text string) (rest string, count int, ok bool) {
	trimmed := strings.TrimSpace(text)
	start := strings.LastIndexByte(trimmed, '\n') + 1
	match := line().FindStringSubmatch(trimmed[start:])
	if match == nil {
		return text, 0, false
	}
	count, _ = strconv.Atoi(match[1])
	return trimmed[:start], count, true
}

// Check returns an error if fewer findings were read than the closing line states.
func Check(stated, read int) error {
	if read < stated {
		return fmt.Errorf("its last line counts %d findings, and %d could be read: give each a severity and a path:line", stated, read)
	}
	return nil
}
