package review

import (
	"slices"
	"strings"
	"unicode"

	"github.com/samefind/samefind/finding"
)

// A topic says what a section of a review holds.
type topic uint8

const (
	noTopic  topic = iota // the line heads no section
	general               // as the section around it: "Security", or a file's name
	problems              // each item is a finding: "Minor issues"
	summary               // it describes the change, and may repeat findings
	praise                // "What looks good"
)

var (
	// A heading made only of these words names no particular problem.
	sectionWord = pattern(`^(?:` + gradeWords + `|and|or|of|the|to|by|in|non|pr|code|full|detailed|key|main|other|additional|general|potential|possible|` +
		`new|open|remaining|found|identified|severity|priority|review|result|report|analysis|file|specific|area|for|must|should|nice|have|optional|` +
		`security|performance|correctness|logic|style|quality|maintainability|readability|design|test|testing|coverage|documentation|handling|before|merge)s?$`)
	problemWord = pattern(`^(?:issue|finding|problem|bug|concern|defect|error|warning|vulnerability|vulnerabilitie|risk|comment|suggestion|recommendation|improvement|fix|fixe|consider)s?$`)

	praiseHeading  = pattern(`^(?:strengths?|positives?(?: \w+)?|praise|what(?: s| is| was)? (?:\w+ )?(?:good|great|well)|(?:\w+ )?(?:looks good|done well)|good (?:parts|points|practices))$`)
	summaryHeading = pattern(`^(?:(?:\w+ ){0,2}(?:summary|overview|assessment|verdict|conclusion)|(?:summary|overview)(?: \w+){1,2}|(?:recommended|suggested) (?:order|priority)(?: \w+){0,2}|overall|tl dr|walkthrough|` +
		`(?:key )?changes|files (?:changed|reviewed)|scope|(?:validation|verification|checks|tests)(?: run| performed)|validation|(?:build )?verification|next steps|` +
		`(?:open )?questions(?: \w+){0,2}|assumptions|residual risks?(?: \w+){0,3}|what (?:changed|i checked|(?:this|the) \w+ does))$`)
	summaryLeadIn = pattern(`^(?:(?:this|the) (?:change|diff|patch|pr|commit)\b.*:$|(?:overall|in summary|summary|verdict|conclusion)[,:]|let me know)`)
	problemLeadIn = pattern(`\b(?:issue|finding|problem|bug|concern|vulnerabilitie)s?\b.*:$`)
)

// topicOf reads a heading, or a line that may serve as one.
func topicOf(l line) topic {
	text := strings.ToLower(trim(plain(l.text)))
	words := wordsOf(text)
	switch name := strings.Join(words, " "); {
	case l.claim.Line > 0 || len(words) == 0:
		return noTopic
	case praiseHeading().MatchString(name):
		return praise
	case summaryHeading().MatchString(name):
		return summary
	case l.claim.Path != "" && l.claim.Title == "" && !l.graded():
		return general
	case !slices.ContainsFunc(words, isParticular):
		if slices.ContainsFunc(words, problemWord().MatchString) || sectionSeverity(l.text) != finding.Unknown {
			return problems
		}
		return general
	case l.shape != prose || l.graded():
		return noTopic
	}
	switch sentence := strings.ToLower(plain(l.text)); {
	case problemLeadIn().MatchString(sentence):
		return problems
	case summaryLeadIn().MatchString(sentence):
		return summary
	}
	return noTopic
}

func isParticular(word string) bool {
	return !sectionWord().MatchString(word) && !problemWord().MatchString(word)
}

// sectionSeverity returns the gravest severity that a section's heading names.
func sectionSeverity(heading string) (severity finding.Severity) {
	words := wordsOf(heading)
	if slices.ContainsFunc(words, isParticular) {
		return finding.Unknown // "Two issues, one of them minor:" grades neither.
	}
	for i, word := range words {
		if (i == 0 || words[i-1] != "non") && word != "error" {
			severity = max(severity, finding.ParseSeverity(strings.TrimSuffix(word, "s")))
		}
	}
	return severity
}

// wordsOf returns the words of text in lower case, without its numbers.
func wordsOf(text string) []string {
	words := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	return slices.DeleteFunc(words, func(word string) bool { return trim(word) == "" })
}
