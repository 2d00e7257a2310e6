package review

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/samefind/samefind/finding"
)

// Prose has no stop reason and no closing bracket. The checks in this file look
// for other signs that the findings read from it are not the whole review. They
// give line numbers and never quote, since a review may hold a secret.

var errRefused = errors.New("the model says that it could not do the review")

const (
	problemNouns = `(?:issue|finding|problem|bug|concern|defect|regression)s?`
	// "No security issues" and "no other issues" are not a clean review.
	clearance = `(?:(?:\bfound )?\b(?:no|0|zero)|(?:\bnot|n't) (?:find|see|identify|spot) any) ` +
		`(?:(?:significant|blocking|actionable|obvious|clear|real|new|introduced|discrete|notable|apparent|functional|or|` + problemNouns + `),? )*` +
		`(?:correctness,? (?:\w+,? ){0,4})?` + problemNouns + `\b` +
		`|\blgtm\b|\blooks? (?:good|correct|fine)\b|\bnothing to (?:report|flag)\b|^no comments$|^(?:` + problemNouns + `: )?(?:none|n/a)(?: found| identified)?$`
)

var (
	refusal = pattern(`\bi(?: can ?not| can't| could not| couldn't| won't| (?:do not|don't) have| (?:did not|didn't) (?:receive|get)|(?:'m| am| was)(?: not |n't | un)able to)` +
		`(?: \w+){0,2} (?:review|access|read|open|help|assist|complete|finish|comply|provide|analy[sz]e|diff)\b` +
		`|^(?:unable to|cannot|could not) (?:complete the )?review|\bi (?:only reviewed|reviewed only|could only review)|\bno (?:diff|code|changes) (?:was |were )?(?:provided|attached|included)` +
		`|\b(?:output|response|review|diff) (?:was |is )?(?:truncated|cut off)\b|^\[?truncated\]?$`)
	// "The response is truncated when..." is about the code.
	conditionalCut = pattern(`\b(?:truncated|cut off) (?:when|whenever|if)\b`)
	allClear       = pattern(clearance)
	// Beside an all-clear, a review may say what it did and what the change does.
	harmless = pattern(`^(?:i(?:'ve| have)? (?:\w+ly )?(?:reviewed|checked|read|looked|examined)|checked for|generated with|` +
		`(?:this|the) (?:\S+ ){0,3}(?:change|diff|patch|pr|commit)s? (?:\w+ly |just )?(?:add|update|rename|refactor|move|extract|replace|simplif|document)|` +
		`.*\b(?:(?:is|are|appears?|looks?) (?:a )?(?:small|straightforward|additive|correct|consistent|clean|sound)\b|tests (?:also )?pass)|` +
		`(?:review (?:is )?complete|approved?|(?:ready|safe|good) to merge|ship it|(?:nice|good|great) work)$|let me know|here(?:'s| is) (?:my|the) review)`)
	reservation = pattern(`\b(?:but|however|except|although|though|other|rest|elsewhere|apart from|aside from|besides|otherwise|unless|once|should|must|needs?|mostly|` +
		`not|cannot|missing|fails?|breaks?|crash\w*|leaks?|injection|vulnerab\w+|so far|yet|and found|` +
		`skipped|unable|partially|too (?:large|long|big)|timed out|` + problemNouns + `)\b|n't\b|\?`)
	// What a model looked for is not what it found.
	search          = pattern(`^(?:i )?(?:checked|looked) for ` + problemNouns)
	alarm           = pattern(`\b(?:critical|blocker|high[ -]severity|vulnerab\w+|injection|(?:do not|don't) merge)\b|^(?:also|additionally|separately|another|one more)\b`)
	negation        = pattern(`\b(?:no|not any|none|nothing|without|0|fix\w*|prevent\w*|avoid\w*|against)\b|n't (?:find|see)`)
	statedCount     = pattern(`\b(?:found|identified|there are|here are) (\d{1,4}|two|three|four|five|six|seven|eight|nine|ten) (?:[a-z-]+ ){0,2}` + problemNouns + `\b`)
	sentenceEnd     = pattern(`[.!;](?: +|$)| [—–-] `)
	danglingEnd     = pattern(`(?:[,(]|\b(?:the|a|an|and|or|but|is|are|of|with|that|which|because|when|if|can|will|could|should|into))$`)
	lastStopMissing = pattern(`[a-z)]\. [A-Z][^.!?]*[a-z]$`)
)

// said returns a line's words in the form that the patterns above expect.
func (l line) said() string { return simplify(l.text) }

func simplify(text string) string {
	return strings.ToLower(strings.Trim(trim(strings.ReplaceAll(plain(text), "’", "'")), "*_"))
}

func checkRefusal(lines []line) error {
	for _, l := range lines {
		if refusal().MatchString(conditionalCut().ReplaceAllString(l.said(), "")) {
			return fmt.Errorf("line %d: %w", l.number, errRefused)
		}
	}
	return nil
}

// checkEnding looks for a cut in the last line.
func checkEnding(lines []line) error {
	last := lines[len(lines)-1]
	text := strings.TrimRight(last.text, " *")
	announces := strings.HasSuffix(text, ":") || last.field != noField && text == "" && last.claim.Title == "" && last.raw != "" ||
		last.shape == heading && (strings.HasPrefix(last.raw, "#") || last.topic == problems) && !isAllClear(text)
	bareMarker := last.shape != verbatim && last.field == noField && strings.Trim(last.raw, "0123456789.)#-* \t") == "" && last.raw != ""
	dangles := danglingEnd().MatchString(text) || lastStopMissing().MatchString(text) && !omitsLastStops(lines)
	if announces || bareMarker || strings.Count(text, "`")%2 == 1 || dangles && !isAllClear(text) {
		return fmt.Errorf("line %d: it seems to be cut off", last.number)
	}
	return nil
}

// omitsLastStops reports whether an item before the last ends without its full
// stop too, which makes that the writer's habit and not a cut.
func omitsLastStops(lines []line) bool {
	for i, l := range lines[:len(lines)-1] {
		if l.shape == item && lines[i+1].shape != prose && lastStopMissing().MatchString(l.text) {
			return true
		}
	}
	return false
}

// checkRemarks looks for a problem among the lines that are in no finding.
func checkRemarks(remarks []remark, findings []finding.Finding) error {
	if len(findings) == 0 {
		return checkAllClear(remarks)
	}
	serious := gravest(findings, finding.High) >= finding.High
	for _, r := range remarks {
		said := r.said()
		if r.in == praise || said == "" {
			continue
		}
		if count := countIn(said); count > len(findings) {
			return fmt.Errorf("line %d: it speaks of %d findings, and %d could be read", r.number, count, len(findings))
		}
		unplaced := r.in != summary && r.prominent && !isAllClear(said)
		if unplaced || !serious && r.shape != heading && isAlarming(said) {
			return fmt.Errorf("line %d: it may be a finding, but has no severity or place", r.number)
		}
	}
	return nil
}

func isAlarming(said string) bool {
	return slices.ContainsFunc(sentenceEnd().Split(said, -1), func(sentence string) bool {
		return alarm().MatchString(sentence) && !negation().MatchString(sentence)
	})
}

func countIn(said string) int {
	parts := statedCount().FindStringSubmatch(said)
	if parts == nil {
		return 0
	}
	if count, err := strconv.Atoi(parts[1]); err == nil {
		return count
	}
	return 2 + slices.Index([]string{"two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"}, parts[1])
}

// checkAllClear accepts a review with no findings only if it says that there
// are none, and says nothing that could be one.
func checkAllClear(remarks []remark) error {
	cleared := false
	for _, r := range remarks {
		cleared = cleared || isAllClear(r.text)
	}
	if !cleared {
		return errors.New("it has no findings, and does not say that there are none")
	}
	for _, r := range remarks {
		// A number makes more of a heading: "Error: 429", "Issues: 3".
		bareHeading := r.topic != noTopic && len(wordsOf(r.text)) <= 4 && (r.topic != problems || !strings.ContainsAny(r.text, "123456789"))
		if r.in == praise || r.said() == "" || bareHeading {
			continue
		}
		for _, sentence := range sentenceEnd().Split(r.said(), -1) {
			if trim(sentence) != "" && (hasReservation(sentence) || r.in != summary && !isHarmless(sentence)) {
				return fmt.Errorf("line %d: it says that there are no findings, but this line may be one", r.number)
			}
		}
	}
	return nil
}

// isAllClear reports whether text says that nothing is wrong, and no more.
func isAllClear(text string) bool {
	cleared := false
	for _, sentence := range sentenceEnd().Split(simplify(text), -1) {
		if trim(sentence) != "" && (hasReservation(sentence) || !isHarmless(sentence)) {
			return false
		}
		cleared = cleared || allClear().MatchString(sentence)
	}
	return cleared
}

func isHarmless(sentence string) bool {
	return allClear().MatchString(sentence) || harmless().MatchString(trim(sentence))
}

func hasReservation(sentence string) bool {
	return reservation().MatchString(search().ReplaceAllString(allClear().ReplaceAllString(sentence, ""), ""))
}
