package review

import (
	"cmp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/samefind/samefind/finding"
)

const (
	// Words that grade a finding wherever they stand alone.
	gradeWords = `blocker|blocking|critical|high|major|severe|important|medium|moderate|low|minor|nitpick|nit|trivial|p[0-4]`
	// Words that also start a program's log lines, and so grade only a place.
	levelWords = `fatal|error|warning|warn|note|info|suggestion`

	filePath  = `(?:[A-Za-z]:[\\/])?[\pL\pM\d_@.~+/\\\[\]-]*(?:[\pL\pM\d_\]]\.[A-Za-z]\w{0,9}|Dockerfile|Makefile|Gemfile|\.env)\b`
	lineRange = `L?(\d{1,9})(?:(?: ?[-–] ?| to )L?(\d{1,9})\b|:\d+)?`
	// What may stand between a title and its severity or place.
	separators = " \t:,;|·•—–-"
)

func gradePattern(words string) string {
	word := `(` + words + `)(?:[ -](?:severity|priority|risk|issue|bug))?`
	return `(?i)` + strings.Join([]string{
		`[(\[]?\b(?:severity|priority)(?::| is) *` + word + `\b[)\]]?`,
		`[(\[]\PL{0,3}?` + word + `[)\],]`,
		`^\PL*?` + word + `(?: \([^()]*\))?(?::|$| +[-—–|·])`,
		`(?:[:|·—–]| -) *` + word + `(?::|\.?$| +[-—–|·])`,
		`^\PL*?(?-i:(` + strings.ToUpper(words) + `)) `,
	}, "|")
}

var (
	grade     = pattern(gradePattern(gradeWords))
	level     = pattern(gradePattern(gradeWords + "|" + levelWords))
	boldGrade = pattern(`(?i)\*\*(` + gradeWords + `)\*\* +`)
	bold      = pattern(`\*\*([^*\s][^*]*)\*\*`)
	boldStart = pattern(`^[^\pL\d*]*\*\*([^*]+)\*\*(.*)`)
	link      = pattern(`\[([^\[\]]+)\]\([^()\s]+\)`)
	permalink = pattern(`<?https?://\S+?/blob/[^/\s]+/([^\s#]+#L[\dL-]+)>?`)
	placeLink = pattern(`\[[^\[\]]+\]\(<?([^()\s:]+(?::|#L)[\dL:-]+)>?\)`)
	place     = pattern(`(?i:\b(?:in|at|file:|location:) +)?(?:` + "`([^`:/ ]+/[^`:]+ [^`:]+\\.\\w+):|`?(" + filePath + ")`?" +
		`(?::|#|,? +\(?(?i:(?:at |on )?lines?):? *| +\(?L))` + lineRange + "`?")
	bareLine = pattern(`(?i:\b(?:(?:on|at) +)?lines?:? +|^\PL*\bL)` + lineRange)
	barePath = pattern(`(?i:\b(?:in|at|of) +)?` + "`?(" + filePath + ")`?")
	notFile  = pattern(`//|\.(?:com|org|net|io|dev|local|internal)$|^(?:Node|Next|Vue|Express)\.js$`)
	fileLike = pattern(`/|file$|\.(?:go|py|[cm]?[jt]sx?|java|kt|cs|[ch](?:pp)?|cc|rs|rb|php|swift|sh|sql|ya?ml|toml|md|html|css|tf|vue)$`)
)

// readClaim reads a line that may open a finding, in whatever order it gives
// the severity, the place and the words. leads reports whether it starts with
// the severity or the place.
func readClaim(text string) (claim finding.Finding, leads bool) {
	text = boldGrade().ReplaceAllString(unlink(text), "[$1] ")
	whole := plain(text)
	claim = cutMarks(whole)
	leads = !strings.HasPrefix(strings.TrimLeftFunc(whole, isDecoration), firstWord(claim.Title)) || claim.Title == ""

	// In "**Title**: explanation", only the bold part is the title.
	if parts := boldStart().FindStringSubmatch(text); parts != nil {
		if title := cutMarks(parts[1]).Title; strings.Contains(title, " ") && strings.HasPrefix(claim.Title, title) {
			claim.Title, claim.Body = title, trim(claim.Title[len(title):])
		}
	}
	return claim, leads
}

// cutMarks returns the severity and the place in text, and the rest as a title.
func cutMarks(text string) (claim finding.Finding) {
	claim.Location, text = cutLocation(text)
	words := grade()
	if claim.Path != "" || claim.Line > 0 {
		words = level()
	}
	if at := words.FindStringSubmatchIndex(text); at != nil {
		claim.Severity = finding.ParseSeverity(cmp.Or(groups(text, at)...))
		text = without(text, at)
		if again, rest := cutLocation(text); again == claim.Location {
			text = rest // The severity made the place look like part of a sentence.
		}
	}
	claim.Title = trim(text)
	return claim
}

func cutLocation(text string) (location finding.Location, rest string) {
	if at := place().FindStringSubmatchIndex(text); at != nil {
		parts := groups(text, at)
		if path := cmp.Or(parts[0], parts[1]); !notFile().MatchString(path) {
			return located(path, parts[2], parts[3]), cutAside(text, at)
		}
	}
	if at := bareLine().FindStringSubmatchIndex(text); at != nil {
		parts := groups(text, at)
		location, text = located("", parts[0], parts[1]), cutAside(text, at)
	}
	for _, at := range barePath().FindAllStringSubmatchIndex(text, 8) {
		// `cart.total` is not a file.
		if path := groups(text, at)[0]; fileLike().MatchString(path) && !notFile().MatchString(path) {
			location.Path = located(path, "", "").Path
			return location, cutAside(text, at)
		}
	}
	return location, text
}

func located(path, first, last string) finding.Location {
	if !strings.Contains(path, "]") {
		path = strings.TrimPrefix(path, "[")
	}
	location := finding.Location{Path: path}
	location.Line, _ = strconv.Atoi(first)
	if end, _ := strconv.Atoi(last); end > location.Line && location.Line > 0 {
		location.EndLine = end
	}
	return location
}

// cutAside removes a match from text, unless it is part of a sentence.
func cutAside(text string, at []int) string {
	before, _ := utf8.DecodeLastRuneInString(strings.TrimRight(text[:at[0]], " "))
	after, _ := utf8.DecodeRuneInString(strings.TrimLeft(text[at[1]:], " "))
	if unicode.IsLetter(before) && strings.Trim(text[at[1]:], " )") != "" && after != ':' && (unicode.IsLetter(after) || after == '.' || after == ',') {
		return text
	}
	return without(text, at)
}

// without removes a match from text, with the brackets that held only it.
func without(text string, at []int) string {
	before, after := strings.TrimRight(text[:at[0]], " "), text[at[1]:]
	if strings.Count(text[at[0]:at[1]], "(") > strings.Count(text[at[0]:at[1]], ")") {
		after = strings.TrimPrefix(after, ")")
	}
	for _, pair := range []string{"()", "[]"} {
		if strings.HasSuffix(before, pair[:1]) && strings.HasPrefix(after, pair[1:]) {
			before, after = strings.TrimRight(before[:len(before)-1], " "), after[1:]
		}
	}
	if strings.HasPrefix(after, ":") || strings.HasPrefix(after, ")") || strings.HasPrefix(after+" ", ". ") {
		return before + after
	}
	return strings.TrimSpace(before + " " + strings.TrimLeft(after, " "))
}

// groups returns the text of each group of a match, or "" where it took no part.
func groups(text string, at []int) []string {
	var parts []string
	for i := 2; i < len(at); i += 2 {
		parts = append(parts, text[max(at[i], 0):max(at[i+1], 0)])
	}
	return parts
}

// unlink replaces a link by the line that it points at, or else by its words.
func unlink(text string) string {
	text = placeLink().ReplaceAllString(permalink().ReplaceAllString(text, "$1"), "$1")
	return link().ReplaceAllString(text, "$1")
}

func plain(text string) string { return bold().ReplaceAllString(text, "$1") }

// trim removes decoration from the ends of text, and all of it if it has no letter.
func trim(text string) string {
	if !strings.ContainsFunc(text, unicode.IsLetter) {
		return ""
	}
	return strings.TrimFunc(text, isDecoration)
}

// isDecoration reports whether r is a separator or part of an emoji.
func isDecoration(r rune) bool {
	return strings.ContainsRune(separators, r) || unicode.In(r, unicode.So, unicode.Variation_Selector, unicode.Cf, unicode.White_Space) || r == 'ℹ'
}

func firstWord(text string) string {
	word, _, _ := strings.Cut(text, " ")
	return word
}

// fill gives f what it lacks of the place, the severity and the rule of other.
func fill(f *finding.Finding, other finding.Finding) {
	if f.Line == 0 && (f.Path == "" || other.Line > 0) {
		f.Line, f.EndLine, f.Path = other.Line, other.EndLine, cmp.Or(other.Path, f.Path)
	}
	f.Path = cmp.Or(f.Path, other.Path)
	f.Severity = cmp.Or(f.Severity, other.Severity)
	f.RuleID = cmp.Or(f.RuleID, other.RuleID)
}
