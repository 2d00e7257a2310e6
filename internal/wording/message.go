package wording

import (
	"path"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/fnv"
	"github.com/samefind/samefind/internal/lazy"
	"github.com/samefind/samefind/internal/lex"
	"github.com/samefind/samefind/internal/wire"
)

// A Message describes what a linter said, and which linter it was. Each fact is a number
// of factBits bits, and 0 if it is not known, as in the records of older releases.
type Message [factCount]uint32

// The facts of a message. Stored records hold these numbers.
const (
	lasting = iota // hash of what does not vary from run to run
	tool           // hash of the linter's name
	version        // hash of its version
	measure        // a metric, in hundredths, plus one
	limit          // likewise, the number that it is compared with
	factCount

	factBits = 29 // which leaves room for eight kinds
	maxFact  = 1<<factBits - 1
)

// MessageBytes is the most that the facts of a message add to a record.
const MessageBytes = 4 << (32 - factBits)

// ReadMessage describes the text of a linter's finding, which stands in the given symbol.
//
// What lasts of it is its words and signs, less directories, generated names, lines and
// columns, metrics, the order of a list, and the names of its own file, symbol and rule.
func ReadMessage(f *finding.Finding, symbol string) (m Message) {
	var buffer [32]string
	fields := buffer[:0]
	for _, text := range [...]string{f.Title, f.Body} {
		for field := range strings.FieldsSeq(withoutDirectories(norm.NFKC.String(text))) {
			fields = append(fields, field)
		}
	}
	numbers := numberReader{fields: fields}
	file := path.Base(f.Path)
	hash, list := fnv.Start, uint32(0)
	for i, field := range fields {
		if i > 0 && !joins(fields[i-1]) && !isConjunction(field) && list != 0 {
			hash, list = hash.Mix(list), 0
		}
		bare := trimSigns(field)
		if varies := bare != "" && (bare == file || bare == f.RuleID || isDigit(bare[0]) && numbers.take(i)); !varies {
			list += sumWords(field, symbol) // a sum has no order
		}
	}
	m[lasting], m[measure], m[limit] = asFact(hash.Mix(list).Sum()), numbers.last[0], numbers.last[1]
	return m
}

// From returns the message as that of a run's linter.
func (m Message) From(run *finding.Run) Message {
	if run.Version != "" {
		m[tool], m[version] = asFact(fnv.Sum(run.Producer)), asFact(fnv.Sum(run.Version))
	}
	return m
}

func asFact(hash uint32) uint32 { return max(hash&maxFact, 1) }

// Lasting is equal for messages that say the same. It is 0 if that is not known.
func (m Message) Lasting() uint32 { return m[lasting] }

// Linter returns hashes of the linter's name and version, or zeros if it gave no version.
func (m Message) Linter() (name, release uint32) { return m[tool], m[version] }

// Measures reports whether the message has a metric.
func (m Message) Measures() bool { return m[measure] != 0 }

// Worse reports whether a metric has moved further from its limit since an earlier message,
// or has grown if there is no limit. Some linters name the limit first, so either number may
// be the metric; but if the code did not change, the last can only be a new limit.
func (m Message) Worse(earlier Message, codeChanged bool) bool {
	gap := func(a, b uint32) uint32 { return max(a, b) - min(a, b) }
	was := gap(earlier[measure], earlier[limit])
	return m[lasting] == earlier[lasting] &&
		(gap(m[measure], earlier[limit]) > was || codeChanged && gap(earlier[measure], m[limit]) > was)
}

// Append appends the facts as a stored record holds them: in the place of a model's words,
// where older releases read them without harm.
func (m Message) Append(out wire.Writer) wire.Writer {
	var facts phrasing
	for kind, value := range m {
		if value != 0 {
			facts.words = append(facts.words, word(uint32(kind)<<factBits|value))
		}
	}
	return facts.append(out, 2*MessageBytes)
}

// TakeMessage removes from a stored linter's wording what [Message.Append] wrote.
func (w *Wording) TakeMessage() (m Message) {
	for _, fact := range w.said().words {
		if kind := fact >> factBits; kind < factCount {
			m[kind] = uint32(fact) & maxFact
		}
	}
	w.phrasing = nil
	return m
}

var (
	// filePath matches a name with an extension, its directory, and its line and column.
	filePath = lazy.Regexp("(?:[^\\s'\"`(<\\[]*[/\\\\])?" + `([\w.-]+\.[A-Za-z]{1,5})\b(?::\d+(?:[-:$]\d+)*)?`)
	// absoluteDirectory matches all but the last part of a path from the root.
	absoluteDirectory = lazy.Regexp("(^|[\\s'\"`(])" + `(?:[A-Za-z]:|~)?(?:[/\\][^\s/\\]+)+[/\\]\b`)
)

// withoutDirectories cuts each path down to its last part, which may be the finding's subject.
func withoutDirectories(text string) string {
	for i := 1; i+1 < len(text); i++ {
		if c := text[i]; (c == '/' || c == '\\') && !isDigit(text[i+1]) || c == ':' && isDigit(text[i+1]) {
			return absoluteDirectory().ReplaceAllString(filePath().ReplaceAllString(text, "$1"), "$1")
		}
	}
	return text
}

// joins reports whether the field after this one goes on with a list.
func joins(field string) bool { return strings.HasSuffix(field, ",") || isConjunction(field) }

func isConjunction(field string) bool { return field == "|" || field == "and" || field == "or" }

// trimSigns returns a field without the punctuation around it.
func trimSigns(field string) string {
	for field != "" && !lex.IsWord(field[0]) {
		field = field[1:]
	}
	for field != "" && !lex.IsWord(field[len(field)-1]) {
		field = field[:len(field)-1]
	}
	return field
}

// sumWords adds up the hashes of the words and operators in a field.
func sumWords(field, symbol string) (sum uint32) {
	for at, end := 0, 1; at < len(field); at, end = end, end+1 {
		for lex.IsWord(field[at]) && end < len(field) && lex.IsWord(field[end]) {
			end++
		}
		piece := field[at:end]
		if isDigit(piece[0]) {
			piece = strings.ToLower(piece) // formatters differ on 0xFF
		}
		numbered := at > 0 && field[at-1] == '$' && isDigit(piece[0]) // as in Outer$1
		if strings.IndexByte("'\"`,().|", piece[0]) < 0 && !numbered && !isGenerated(piece) && !isPartOf(symbol, piece) {
			sum += fnv.Sum(piece)
		}
	}
	return sum
}

// isGenerated reports whether a program made a name up: it is a temporary file's, or holds
// a hash, an address or a counter. A plain number is not a name.
func isGenerated(name string) bool {
	const hashDigits = 7
	if len(name) < hashDigits || isNumber(name) {
		return false
	}
	run, digits := 0, 0
	for i := range len(name) {
		switch c := name[i]; {
		case isDigit(c):
			run, digits = run+1, digits+1
		case 'a' <= c|0x20 && c|0x20 <= 'f':
			run++
		default:
			run, digits = 0, 0
		}
		if run >= hashDigits && digits > 0 {
			return true
		}
	}
	return strings.HasPrefix(name, "tmp")
}

func isDigit(c byte) bool { return c-'0' < 10 }
