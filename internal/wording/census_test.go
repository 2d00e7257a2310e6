package wording_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/samefind/samefind/internal/wording"
)

func read(title, body string) *wording.Wording {
	w := new(wording.Wording)
	wording.NewReader(nil).Read(w, title, body, "")
	return w
}

func wordsOf(text string) []uint32 { return slices.Collect(read(text, "").Words()) }

func TestRarestWords(t *testing.T) {
	var census wording.Census
	for i := range 1000 { // enough that the table grows
		census.Add(read(fmt.Sprint("cart ", 1000+i), ""))
	}
	subject := read("cart price refund overflow", "")
	for _, w := range []*wording.Wording{subject, read("price refund", ""), read("price", "")} {
		census.Add(w)
	}
	refund, price, cart := wordsOf("refund"), wordsOf("price"), wordsOf("cart")
	assert.Equal(t, slices.Concat(refund, price, cart), census.AppendRarest(nil, subject, 8, 2000), "no other finding says overflow")
	assert.Equal(t, slices.Concat(refund, price), census.AppendRarest(nil, subject, 8, 1000))
	assert.Equal(t, refund, census.AppendRarest(nil, subject, 1, 2000))
	assert.False(t, census.Saturated())
}

func TestTrimmingsAddNoWords(t *testing.T) {
	const plain = "The cart total overflows"
	for _, body := range []string{
		"<!-- hidden marker --> " + plain,
		"![badge](https://example.com/high.svg) <b>" + plain + "</b>",
		plain + " https://example.com/docs/rules",
		plain + "\n```suggestion\nopen := \"<!--\"\n```\n<SUB>Reviewed by a bot</SUB>",
		plain + "\n<details><summary>Analysis</summary>\n```sh\ngrep total\n```\n</details>",
		plain + "\n## Prompt for AI agents\nMend this file",
		"<details>" + plain + "</details>",
	} {
		assert.Equal(t, wordsOf(plain), slices.Collect(read("", body).Words()), body)
	}
}
