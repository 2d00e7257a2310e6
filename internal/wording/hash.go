package wording

import (
	"strings"

	"github.com/samefind/samefind/internal/fnv"
	"github.com/samefind/samefind/internal/lex"
)

// HashText hashes the words and signs of a finding. The gist leaves out what
// changes while the problem stays: counts, line numbers, its symbol's name, and
// what a formatter does to quoted code.
func HashText(title, body, symbol string) (text, gist uint32) {
	whole, lasting := fnv.Start, fnv.Start
	for _, s := range [...]string{title, body} {
		for at := 0; at < len(s); {
			end := at + 1
			for lex.IsWord(s[at]) && end < len(s) && lex.IsWord(s[end]) {
				end++
			}
			if piece := s[at:end]; piece[0] > ' ' {
				hash := fnv.Sum(piece)
				if whole = whole.Mix(hash); !isCount(s, at) && strings.IndexByte(`'",()`, piece[0]) < 0 && !isPartOf(symbol, piece) {
					lasting = lasting.Mix(hash)
				}
			}
			at = end
		}
	}
	return whole.Sum(), lasting.Sum()
}

// isCount reports whether s[at] starts a number that is no part of an ID like CVE-2021-1.
func isCount(s string, at int) bool { return s[at]-'0' < 10 && (at == 0 || s[at-1] != '-') }

func isPartOf(symbol, name string) bool {
	for part := range strings.SplitSeq(symbol, ".") {
		if part == name {
			return true
		}
	}
	return false
}
