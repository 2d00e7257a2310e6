package text_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/samefind/samefind/internal/text"
)

func TestDecode(t *testing.T) {
	for _, test := range []struct{ reason, data, want string }{
		{"nothing", "", ""},
		{"UTF-8 with a mark", "\xef\xbb\xbfé\r\n", "é\r\n"},
		{"only a mark", "\xef\xbb\xbf", ""},
		{"UTF-16 as PowerShell writes it", "\xff\xfe\xe9\x00\n\x00", "é\n"},
		{"big-endian UTF-16", "\xfe\xff\x00\xe9\xd8\x3d\xde\x00", "é😀"},
		{"bytes that are not UTF-8 are the reader's to judge", "\xffcaf\xe9", "\xffcaf\xe9"},
	} {
		got, err := text.Decode([]byte(test.data))
		require.NoError(t, err, test.reason)
		assert.Equal(t, test.want, string(got), test.reason)
	}
}

func TestDecodeDoesNotCopyPlainText(t *testing.T) {
	data := []byte("é")
	got, err := text.Decode(data)
	require.NoError(t, err)
	assert.Same(t, &data[0], &got[0])
}

func TestTerminal(t *testing.T) {
	for _, test := range []struct{ reason, text, want string }{
		{"ordinary text stays", "é 日本 👩\u200d💻", "é 日本 👩\u200d💻"},
		{"no second line", "a\r\nb\tc\u2028d\u0085e", "a  b c d e"},
		{"no escape sequence", "\x1b[2J\u009b2J\a\b\x7f", "\ufffd[2J\ufffd2J\ufffd\ufffd\ufffd"},
		{"no raw control byte", "\x9b2J", "\ufffd2J"},
		{"no reordering", "a\u202eb\u2066", "a\ufffdb\ufffd"},
	} {
		assert.Equal(t, test.want, text.Terminal(test.text), test.reason)
	}
}

func TestInertJSONAtEveryOffset(t *testing.T) {
	for odd, want := range map[string]string{"\x7f": `\u007f`, "\u202e": `\u202e`, "##": `#\u0023`, "é": "é", "~": "~"} {
		for before := range 20 {
			pad := strings.Repeat("a", before)
			assert.Equal(t, pad+want+"ending", string(text.InertJSON([]byte(pad+odd+"ending"))))
		}
	}
}
