package wording

import (
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/english"
)

// filler lists the words that say nothing about which problem is meant.
const filler = `a about above after again all also although an and another any are as at be because been before being below
both but by can cannot could did do does doing due during each eg either else etc even for from further had has have having
here how however ie if in instead into is it its itself just like likely may might more most much must nor now of on once only
onto or other otherwise our out over own per please rather same see shall should since so some still such than that the their
them then there therefore these they this those though through thus to too under until up upon us very via was we were what
when where whether which while who whose why will with within would yet you your
allow allowed allowing allows cause caused causes causing code consider could currently ensure example issue issues lead leading
leads line lines make makes making mean meaning means possible possibly potential potentially problem result resulting results
use used uses using`

// synonyms lists words that reviewers use for one another. Each stands for the
// first of its line.
const synonyms = `
auth authorization authorisation authorize authorized unauthorized authz permission access privilege
missing lack skip without omit absent forget no not never
null nil none undefined
error exception failure
crash panic
check validate validation verify verification guard
sanitize sanitise escape unsanitized unescaped
concatenate interpolate interpolation
secret credential
race racy concurrent concurrently
wrong incorrect invalid
ignore swallow discard suppress
leak expose exposure disclose disclosure reveal
unused dead unreachable
duplicate redundant
function method
parameter param argument arg
config configuration
delete remove
`

// respell joins the terms that reviewers write as one word or as two.
func respell(text string) string {
	for _, s := range [...]struct{ written, read string }{
		{"ard-cod", "ardcod"}, {"ard cod", "ardcod"}, {"lain text", "laintext"}, {"lain-text", "laintext"},
		{"cross-site scripting", "XSS"}, {"Cross-site scripting", "XSS"}, {"Cross-Site Scripting", "XSS"},
	} {
		text = strings.ReplaceAll(text, s.written, s.read)
	}
	return text
}

// opposites lists pairs of directions in which advice can point.
const opposites = `
add insert / remove delete drop
increase raise / decrease lower reduce
long large big high many / short small low few
enable enabled / disable disabled
before early / after late
ascending / descending
`

type wordLists struct {
	directions map[string]word
	filler     map[string]bool
	aliases    map[string]string
}

var builtIn = sync.OnceValue(func() wordLists {
	lists := wordLists{directions: map[string]word{}, filler: map[string]bool{}, aliases: map[string]string{}}
	for word := range strings.FieldsSeq(filler) {
		lists.filler[word] = true
	}
	for line := range strings.Lines(synonyms) {
		words := strings.Fields(line)
		for _, word := range words {
			lists.aliases[word], lists.aliases[stem(word)] = words[0], words[0]
		}
	}
	for line := range strings.Lines(opposites) {
		words := strings.Fields(line)
		for i, end := range words {
			lists.directions[end] = direction{words[0], slices.Contains(words[:i], "/")}.word()
		}
	}
	delete(lists.directions, "/")
	delete(lists.aliases, "author") // the stem of "authorization" is a word of its own
	return lists
})

// Aliases maps a word to the one that it stands for, both in lower case. They come
// before the built-in ones.
type Aliases map[string]string

// Tokens returns the distinct tokens of text, as fingerprint.Recorder.FallbackKey specifies them.
func (a Aliases) Tokens(text string) []string {
	var tokens []string
	seen := map[string]bool{"": true}
	for word := range strings.FieldsFuncSeq(Normalize(text), isSeparator) {
		if token := a.token(word); !seen[token] {
			tokens, seen[token] = append(tokens, token), true
		}
	}
	return tokens
}

// token returns the token for a word in lower case, or "" if it has none.
func (a Aliases) token(word string) string {
	lists := builtIn()
	if alias, ok := a[word]; ok {
		word = alias
	}
	if alias, ok := lists.aliases[word]; ok {
		return alias
	}
	if len(word) < 2 || lists.filler[word] || !strings.ContainsFunc(word, unicode.IsLetter) {
		return ""
	}
	word = stem(word)
	if alias, ok := lists.aliases[word]; ok {
		return alias
	}
	return word
}

func stem(word string) string {
	const longest = 40 // anything longer is data, not English
	if len(word) > longest || isDigit(word[len(word)-1]) {
		return word
	}
	env := snowballstem.NewEnv(word)
	english.Stem(env)
	return env.Current()
}

func isSeparator(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
