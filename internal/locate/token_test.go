package locate

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

// Stored records hold each word's kind, so these lists must never change.
func TestKindsOfWordsAreFrozen(t *testing.T) {
	for kind, words := range map[token]string{
		syntax: `_ and as assert async await break case catch class const continue def defer del do elif else except final
			finally fn for from fun func function go if import in is lambda let new not or private protected public raise
			return self static switch this throw try unless val var void while with yield`,
		literal: `true false True False null nil None NULL nullptr undefined 0 42`,
		name: `abstract begin default delete end enum export extends global goto impl implements instanceof int interface loop map
			match module mut namespace override package pass pub range select string struct super then type typeof use using when`,
	} {
		for word := range strings.FieldsSeq(words) {
			assert.Equal(t, newToken(kind, word), wordToken([]byte(word)), word)
		}
	}
}
