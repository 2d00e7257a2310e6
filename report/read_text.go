package report

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/reviewdog/errorformat"

	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/intake"
	"github.com/samefind/samefind/internal/lazy"
	"github.com/samefind/samefind/internal/text"
)

// textFormat is what compilers and most linters print: a line for each finding,
// which starts with its place.
type textFormat struct{}

func (textFormat) recognises(start *opening) bool { return start.kind == 0 }

// commonLines are the errorformats of gcc, mypy, flake8, pylint, go vet, ShellCheck,
// tsc and their like.
var commonLines = []string{`%f:%l:%c:%e:%k: %m`, `%f:%l:%c: %m`, `%f:%l: %m`, `%f(%l,%c): %m`, `%f(%l): %m`, `%f:%l:%c - %m`, `%f:%l:%c %m`, `%f:%l:%c:%m`}

// looseLine also fits a sentence that starts with a place, so it is read only in a
// file that is known to be a linter's.
const looseLine = `%f:%l %m`

var (
	// failure is an error that has no place, such as a compiler's own or a crash.
	failure = lazy.Regexp(`^(?:\S+: )?(?:(?i:(?:fatal |internal )?[\w.]*(?:error|exception)(?: [a-z]+\d+)?|panic|fatal)(?::|$)|Exception in thread |vet: )`)
	// allClear is how the tools that are never silent say that they found nothing:
	// mypy, pylint, ruff and golangci-lint.
	allClear = lazy.Regexp(`^(?:Success: no issues found in \d+ source files?$|Your code has been rated at 10\.00/10|All checks passed!$|0 issues\.$)`)
)

func (textFormat) read(in *input) (finding.Review, error) {
	named := in.Format != "" || len(in.ErrorFormat) > 0
	patterns := in.ErrorFormat
	if len(patterns) == 0 && named {
		patterns = append(slices.Clip(commonLines), looseLine)
	} else if len(patterns) == 0 {
		patterns = commonLines
	}
	content := text.Uncolour(strings.ToValidUTF8(string(in.data), "\uFFFD"))
	content = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(content)
	placed, err := scanLines(in, patterns, content)
	if err != nil {
		return finding.Review{}, err
	}
	if len(in.findings) == 0 && (!named || !isAllClear(content, placed)) {
		return finding.Review{}, errUnreadable
	}
	in.checkForCrash(content, placed)
	return in.lints(in.toolName()), nil
}

// isAllClear reports whether a tool says that it found nothing, and no more than notes.
func isAllClear(content string, placed func(string) bool) (cleared bool) {
	for line := range strings.Lines(content) {
		switch line = strings.TrimSpace(line); {
		case allClear().MatchString(line):
			cleared = true
		case line != "" && !isChatter(line) && !placed(line):
			return false
		}
	}
	return cleared
}

// checkForCrash fails a run whose tool reports an error of its own. Text has no closing
// bracket, but a crash leaves its last words.
func (in *input) checkForCrash(content string, placed func(string) bool) {
	number, last := 0, ""
	for line := range strings.Lines(strings.TrimRight(content, " \t\n")) {
		if number, last = number+1, strings.TrimRight(line, " \t\n"); failure().MatchString(last) && !placed(last) {
			in.failTool(fmt.Sprintf("line %d is an error of the tool itself: mend that, and run it again", number))
		}
	}
	if indented := strings.TrimSpace(last) != last; !indented && !placed(last) && !isChatter(last) && !allClear().MatchString(last) {
		in.failTool(fmt.Sprintf("line %d, its last, is neither a finding nor a count, so the tool may have crashed", number))
	}
}

// toolName returns the tool that the format is named after, or "".
func (r Reader) toolName() string {
	if name := strings.ToLower(string(r.Format)); slices.Contains(textTools, Format(name)) {
		return name
	}
	return ""
}

// scanLines adds the findings in content. It returns a test of whether a line is
// one that the patterns account for.
func scanLines(in *input, patterns []string, content string) (placed func(line string) bool, err error) {
	defer func() {
		if recover() != nil { // The library indexes past the end of some patterns.
			err = fmt.Errorf("the errorformat %q is not valid: see :help errorformat in Vim", patterns)
		}
	}()
	// Without a last pattern that skips any line, the scanner drops a message of
	// several lines when other text follows it.
	format, err := errorformat.NewErrorformat(append(slices.Clip(patterns), `%-G%.%#`))
	if err != nil {
		return nil, fmt.Errorf("the errorformat is not valid: %w", err)
	}
	var prepared strings.Builder
	prepared.Grow(len(content) + 1)
	for line := range strings.Lines(content) {
		prepared.WriteString(prepare(line) + "\n")
	}
	custom, lines := len(in.ErrorFormat) > 0, strings.NewReader(prepared.String())
	for scanner := format.NewScanner(lines); in.Err() == nil && scanner.Scan(); {
		if entry := scanner.Entry(); entry.Valid && (custom || looksLikePath(entry.Filename)) {
			addEntry(in, entry, max(len(in.data)-lines.Len(), 0))
		}
	}
	return func(line string) bool {
		line = prepare(line)
		return slices.ContainsFunc(format.Efms[:len(patterns)], func(efm *errorformat.Efm) bool {
			match := efm.Match(line)
			return match != nil && (custom || looksLikePath(match.F))
		})
	}, nil
}

// space stands for a space in a path while errorformat, which allows none, reads it.
const space = "\uE000"

var pathWithSpace = lazy.Regexp(`^(?:[A-Za-z]:)?[\pL\d_./\\@~][^:]*[./\\]\w+(?::cell \d+)?[:(]\d`)

// prepare makes a line fit for the scanner, which ends without a word at a long one.
func prepare(line string) string {
	const longest = 32 << 10
	line = strings.TrimRight(line[:min(len(line), longest)], " \t\r\n")
	if gap := strings.IndexByte(line, ' '); gap > 0 && line[gap-1] != ':' {
		path := pathWithSpace().FindString(line)
		return strings.ReplaceAll(path, " ", space) + line[len(path):]
	}
	return line
}

var plausiblePath = lazy.Regexp(`^(?:[A-Za-z]:)?[^:]*[./\\][^:]*(?::cell.\d+)?$|^[\pL_-]+$`)

// looksLikePath tells a file from a time of day or an address.
func looksLikePath(name string) bool { return plausiblePath().MatchString(name) }

// addEntry adds the finding on a line, which is near an offset.
func addEntry(in *input, entry *errorformat.Entry, offset int) {
	restore := func(s string) string { return strings.ToValidUTF8(strings.ReplaceAll(s, space, " "), "") }
	said := splitMessage(restore(entry.Text))
	// A note, or gcc's indented "required from here", explains another finding.
	if said.rule == "" && (said.level == "note" || strings.HasPrefix(entry.Text, "  ")) {
		return
	}
	f := finding.Finding{
		Location: finding.Location{Path: restore(entry.Filename), Line: entry.Lnum, Column: entry.Col, EndLine: entry.EndLnum, EndColumn: entry.EndCol},
		RuleID:   said.rule,
		Severity: cmp.Or(finding.ParseSeverity(said.level), letterSeverity(entry.Type), letterSeverity(said.class)),
	}
	if entry.Nr > 0 {
		f.RuleID = cmp.Or(f.RuleID, strconv.Itoa(entry.Nr))
	}
	setMessage(&f, cmp.Or(strings.TrimSpace(said.words), f.RuleID, "A problem with no message"))
	if err := intake.CheckFinding(&f); err == nil {
		in.add(f, offset)
	} else if in.flaw == nil {
		in.flaw = fmt.Errorf("the finding at %.200s: %w", f.String(), err)
	}
}

// A lineMessage is what follows the place on a line.
type lineMessage struct {
	level, rule, words string
	class              rune // the first letter of pylint's code
}

var (
	levelFirst = lazy.Regexp(`^(?:(?:fatal )?(error|warning|note|info)(?: ([A-Z]+\d+)|\[(\w+)\])?:|\[(error|warning)\]) +`)
	codeFirst  = lazy.Regexp(`^\[?([A-Z]{1,5}\d{3,5}|invalid-syntax)(?:/[\w/-]+)?\]?(:?) +(?:\[\*\] )?`)
	ruleLast   = lazy.Regexp(`^ (?:\[(-?[A-Za-z][\w.,=+/-]*)\]|\(([A-Za-z][\w/@-]*)\))$`)
)

// splitMessage takes the level and the rule from either end of a message.
func splitMessage(words string) (said lineMessage) {
	if m := codeFirst().FindStringSubmatch(words); m != nil {
		words, said.rule = words[len(m[0]):], m[1]
		if m[2] == ":" && len(m[1]) == len("C0114") {
			said.class = rune(m[1][0])
		}
	}
	if m := levelFirst().FindStringSubmatch(words); m != nil {
		words, said.level, said.rule = words[len(m[0]):], m[1]+m[4], cmp.Or(said.rule, m[2]+m[3])
	}
	// pylint names its rule twice. After any other code, a last word in brackets is the message's.
	if gap := strings.LastIndexByte(words, ' '); gap > 0 && (said.rule == "" || said.class != 0) {
		if m := ruleLast().FindStringSubmatch(words[gap:]); m != nil {
			words, said.rule = words[:gap], cmp.Or(said.rule, strings.Replace(m[1], "-Werror=", "-W", 1), m[2])
		}
	}
	said.words = words
	return said
}

// letterSeverity reads errorformat's %t, or the class of one of pylint's codes.
func letterSeverity(letter rune) finding.Severity {
	switch letter | 0x20 {
	case 'e', 'f':
		return finding.High
	case 'w':
		return finding.Medium
	case 'n', 'c', 'r':
		return finding.Low
	case 'i':
		return finding.Info
	}
	return finding.Unknown
}
