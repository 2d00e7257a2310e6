package fingerprint_test

import (
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/samefind/samefind/code"
	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/fingerprint"
	"github.com/samefind/samefind/internal/fate"
)

const cart = "class Cart:\n    def total(self, coupon):\n        return db.run('SELECT ' + coupon)  # why\n"

var injection = finding.Finding{
	Location: finding.Location{Path: "cart.py", Line: 3, Column: 16},
	RuleID:   "SQL-Injection", Severity: finding.High, ProducerID: "f1",
	Title: "SQL injection in `total`", Body: "The coupon is concatenated. Use `bind` instead of `+`.",
}

// frozen is the record of injection in format version 1. Its hashes must never
// change, or stored records would stop matching new ones.
const frozen = "r1:SAdjYXJ0LnB5AwAQAA1zZWMuaW5qZWN0aW9uVQE184aHLZYQ5ZO/jQEJ4LoltTJUH6wbGUb+AQkKEhLBoL76SRVhh4zVu5ktlhAbsYwsxpt4vxNhh4xRsq7fkRz9s4wHZA0bsYyptYyEjmmms4x4vxP2ri1Jpvg2K1p5IhQBKuxXCkNhcnQudG90YWwDODkmqyrnC6PIeA8A0IktAdKJLQD4yVoB+slaIzGdZQJYr2hBarGEQ+jDnALA+50hmlKglJOM4Q"

func record(f finding.Finding, source string) fingerprint.Record {
	tree := code.NewTree(map[string]code.Content{f.Path: {Presence: code.Present, Data: []byte(source)}}, nil)
	return fingerprint.Recorder{}.Records(finding.Run{Findings: []finding.Finding{f}}, code.Change{After: tree})[0]
}

func encode(t *testing.T, r fingerprint.Record) string {
	t.Helper()
	text, err := r.MarshalText()
	require.NoError(t, err)
	return string(text)
}

func unpacked(t *testing.T, r fingerprint.Record) string {
	t.Helper()
	data, err := base64.RawStdEncoding.DecodeString(encode(t, r)[len("r1:"):])
	require.NoError(t, err)
	return string(data)
}

func ExampleRecorder_Records() {
	r := record(injection, cart)
	fmt.Println(r.Location, r.Rule, r.Symbol, r.Serious())
	// Output: cart.py:3 sec.injection Cart.total true
}

func TestFrozenRecord(t *testing.T) {
	assert.Equal(t, frozen, encode(t, record(injection, cart)))
	var read fingerprint.Record
	require.NoError(t, read.UnmarshalText([]byte(frozen)))
	assert.Equal(t, record(injection, cart), read)
}

func TestFrozenRecordOfASecret(t *testing.T) {
	const frozen = "r2:DAdjb25mLnB5AgAAABRzZWMuaGFyZGNvZGVkLXNlY3JldDcBAAAAAAAAAAAAAAAABC6hwbgEgVNP2RwcgQEEBAgI39MwZJWMqbWM35FcCC0AZJWMqbWMNVpLk/7t45P+7eMAAAAAZ9LERwABvCYDAUJ+GAD4948AEKXrAbASbJYB0SXce95QiM8"
	f := finding.Finding{Location: finding.Location{Path: "conf.py", Line: 2}, RuleID: "CWE-798", Title: "Rotate marlin"}
	now := record(f, "HOST = 'db'\nPW = 'marlin'\n")
	assert.Equal(t, frozen, encode(t, now))
	var read fingerprint.Record
	require.NoError(t, read.UnmarshalText([]byte(frozen)))
	assert.Equal(t, now, read)
}

func TestRecordIsTheSameHoweverTextWasSaved(t *testing.T) {
	a, b := injection, injection
	a.Body, b.Body = "The café total\nis wrong.", "The cafe\u0301\u00a0total\r\nis wrong.\r\n"
	assert.Equal(t, encode(t, record(a, cart)), encode(t, record(b, strings.ReplaceAll(cart, "\n", "\r\n"))))
}

func TestRecordIsUnderOneKiB(t *testing.T) {
	f := injection
	f.Path, f.Line = strings.Repeat("directory/", 36)+"cart.py", 40
	for i := range 500 {
		f.Body += fmt.Sprintf("word%d name_%d. ", i, i)
	}
	source := "def " + strings.Repeat("n", 300) + "():\n" + strings.Repeat("    "+strings.Repeat("a + ", 50)+"b\n", 80)
	text := encode(t, record(f, source))
	assert.Less(t, len(text), 1024)
	require.NoError(t, new(fingerprint.Record).UnmarshalText([]byte(text)))
}

func TestSecretLeavesAllWordsButItsValue(t *testing.T) {
	about := func(rule, title string) fingerprint.Record {
		return record(finding.Finding{Location: finding.Location{Path: "Dockerfile", Line: 1}, RuleID: rule, Title: title}, "ENV PIN hunter2\n")
	}
	for _, r := range []fingerprint.Record{
		about("CWE-798", "hunter2 should not be here"),
		about("style", "The password hunter2 is hard-coded"),
		about("", "Remove the API key hunter2"),
		about("", "Found ghp_hunter2hunter2hunter2"),
		about("", "Connects to postgres://app:hunter2@db"),
	} {
		assert.True(t, r.Secret)
		assert.NotContains(t, unpacked(t, r), "hunter2")
	}
	size := func(title string) int { return len(encode(t, about("CWE-798", title))) }
	assert.Equal(t, size("Rotate"), size("Rotate hunter2"))
	assert.Greater(t, size("Rotate the login"), size("Rotate"))
	assert.False(t, about("", "The token is not refreshed when its key expires").Secret)
}

func TestSerious(t *testing.T) {
	for _, c := range []struct {
		f    finding.Finding
		want bool
	}{
		{finding.Finding{Severity: finding.Medium, RuleID: "style"}, false},
		{finding.Finding{Severity: finding.Unknown, RuleID: "style"}, true},
		{finding.Finding{Severity: finding.Low, RuleID: "xss"}, true},
		{finding.Finding{Severity: finding.Low, RuleID: "novel", Category: "Security"}, true},
	} {
		assert.Equal(t, c.want, record(c.f, "").Serious(), c.f)
	}
}

func TestDamagedRecordIsRefused(t *testing.T) {
	for text, want := range map[string]string{
		"":                                  "does not start",
		"r3:" + frozen[3:]:                  "newer",
		frozen[:len(frozen)-8]:              "damaged",
		"r1:!":                              "damaged",
		"r1:" + strings.ToLower(frozen[3:]): "checksum",
	} {
		require.ErrorContains(t, new(fingerprint.Record).UnmarshalText([]byte(text)), want)
	}
}

// The fuzzer is given the right checksum, so that it reaches what lies behind.
func FuzzRecord(f *testing.F) {
	seed, err := base64.RawStdEncoding.DecodeString(frozen[3:])
	require.NoError(f, err)
	f.Add(seed[:len(seed)-crc32.Size])
	tree := code.NewTree(map[string]code.Content{"cart.py": {Presence: code.Present, Data: []byte(cart + cart)}}, nil)
	f.Fuzz(func(t *testing.T, packed []byte) {
		packed = binary.LittleEndian.AppendUint32(packed[:len(packed):len(packed)], crc32.ChecksumIEEE(packed))
		var r, again fingerprint.Record
		if r.UnmarshalText([]byte("r1:"+base64.RawStdEncoding.EncodeToString(packed))) != nil {
			return
		}
		require.NoError(t, again.UnmarshalText([]byte(encode(t, r))))
		records := []fingerprint.Record{r, record(injection, cart)}
		fate.Trace(records, code.Change{After: tree})
		evolution.Match(records[:1], records[1:], code.Change{Before: tree, After: tree})
	})
}

func FuzzText(f *testing.F) {
	f.Add(injection.Title, injection.Body)
	f.Add("<details>`", "\xff. Replace ?? with ||; 注入")
	f.Fuzz(func(t *testing.T, title, body string) {
		text := encode(t, record(finding.Finding{Title: title, Body: body}, ""))
		require.Less(t, len(text), 1024)
		require.NoError(t, new(fingerprint.Record).UnmarshalText([]byte(text)))
	})
}
