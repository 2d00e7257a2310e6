package fingerprint

import (
	"bytes"
	"encoding/base64"
	"errors"
	"fmt"
	"hash/crc32"
	"slices"

	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/wire"
	"github.com/samefind/samefind/symbol"
)

const (
	encodingPrefix = "r1:"
	// maxPacked is the most bytes whose text, with prefix and checksum, is under 1 KiB.
	maxPacked = (1023-len(encodingPrefix))*3/4 - crc32.Size
)

// The bits of an encoded record's first byte. The severity is above them.
const (
	flagOldSide = 1 << iota
	flagDeterministic
	flagSecret
	flagSecurity
	severityShift = iota
)

// MarshalText encodes the record as one word of ASCII, of under 1 KiB unless its
// path and rule alone take over 400 bytes. It holds those two and the symbol as
// they are, and all else as hashes. docs/records.md specifies the format.
func (r Record) MarshalText() ([]byte, error) {
	packed := wire.Writer(r.pack(make([]byte, 0, maxPacked+crc32.Size)))
	packed = packed.Fixed(crc32.Size, crc32.ChecksumIEEE(packed))
	return base64.RawStdEncoding.AppendEncode([]byte(encodingPrefix), packed), nil
}

// UnmarshalText reads what [Record.MarshalText] wrote.
func (r *Record) UnmarshalText(text []byte) error {
	encoded, ok := bytes.CutPrefix(text, []byte(encodingPrefix))
	if !ok {
		return fmt.Errorf("record does not start with %q: it is damaged, or a newer samefind wrote it", encodingPrefix)
	}
	packed, err := base64.RawStdEncoding.AppendDecode(nil, encoded)
	if err == nil {
		err = r.unpack(packed)
	}
	if err != nil {
		return fmt.Errorf("damaged record: %w", err)
	}
	return nil
}

func (r *Record) pack(w wire.Writer) []byte {
	flags := uint8(r.Severity) << severityShift
	for bit, set := range [...]bool{r.Side == finding.OldSide, r.Deterministic, r.Secret, r.Text.security} {
		if set {
			flags |= 1 << bit
		}
	}
	w = append(w, flags).Text(r.Path).Number(r.Line).Number(r.EndLine).Number(r.Column).Number(r.EndColumn).Text(r.Rule)

	sketch, _ := r.Code.AppendBinary(make([]byte, 0, 256)) // cannot fail
	w = append(w.Number(len(sketch)), sketch...)
	t := r.Text
	w = w.Fixed(4, t.text).Fixed(4, t.gist).Fixed(4, t.claim).Fixed(4, t.class)

	// Where the language is unknown, a symbol is a line of the source.
	const countBytes = 4
	name := r.Symbol
	if name != "" && !symbol.Knows(r.Path) || len(w)+len(name)+countBytes > maxPacked {
		name = ""
	}
	w = w.Text(name)

	if r.Secret {
		t = t.withheld()
	}
	t = t.shortened(maxPacked - len(w) - 2)
	w = w.Number(len(t.passages))
	for _, hash := range t.passages {
		w = w.Fixed(2, uint32(hash))
	}
	w = w.Number(len(t.words))
	for _, word := range t.words {
		w = w.Fixed(4, uint32(word))
	}
	return w
}

// shortened drops passages from the end until the rest fits in size bytes.
func (w Wording) shortened(size int) Wording {
	for 2*len(w.passages)+4*len(w.words) > max(size, 0) {
		last := word(len(w.passages))
		if last <= 1 {
			w.words = w.words[:max(0, size-2)/4]
			w.passages = w.passages[:min(len(w.passages), len(w.words))]
			break
		}
		w.words = slices.DeleteFunc(slices.Clone(w.words), func(x word) bool { return x&passageBits == last })
		w.passages = w.passages[:last-1]
	}
	return w
}

func (r *Record) unpack(packed []byte) error {
	end := len(packed) - crc32.Size
	if end < 0 || wire.NewReader(packed[end:]).Fixed(crc32.Size) != crc32.ChecksumIEEE(packed[:end]) {
		return errors.New("its checksum is wrong")
	}
	in := wire.NewReader(packed[:end])
	flags := in.Byte()
	read := Record{
		Location: finding.Location{
			Side: finding.Side(flags & flagOldSide), Path: string(in.Bytes()),
			Line: in.Number(), EndLine: in.Number(), Column: in.Number(), EndColumn: in.Number(),
		},
		Rule:          string(in.Bytes()),
		Severity:      finding.Severity(flags >> severityShift),
		Deterministic: flags&flagDeterministic != 0,
		Secret:        flags&flagSecret != 0,
	}
	if err := read.Code.UnmarshalBinary(in.Bytes()); err != nil {
		return err
	}
	read.Text = Wording{text: in.Fixed(4), gist: in.Fixed(4), claim: in.Fixed(4), class: in.Fixed(4), security: flags&flagSecurity != 0}
	read.Symbol = string(in.Bytes())
	for range min(in.Number(), maxPassages) {
		read.Text.passages = append(read.Text.passages, uint16(in.Fixed(2)))
	}
	for range min(in.Number(), maxWords) {
		read.Text.words = append(read.Text.words, word(in.Fixed(4)))
	}
	if err := in.Close(); err != nil {
		return err
	}
	if read.Severity > finding.Blocker || !slices.IsSorted(read.Text.words) {
		return errors.New("a value is out of range")
	}
	*r = read
	return nil
}
