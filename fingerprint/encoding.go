package fingerprint

import (
	"bytes"
	"encoding/base64"
	"errors"
	"fmt"
	"hash/crc32"

	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/lex"
	"github.com/samefind/samefind/internal/locate"
	"github.com/samefind/samefind/internal/opaque"
	"github.com/samefind/samefind/internal/secret"
	"github.com/samefind/samefind/internal/wire"
	"github.com/samefind/samefind/internal/wording"
)

const (
	encodingPrefix = "r1:"
	// digestPrefix starts a record of version 2, which ends in the digest of a secret.
	digestPrefix = "r2:"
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
	prefix := encodingPrefix
	if opaque.Open(&r.Evidence).Values != nil {
		prefix = digestPrefix
	}
	return base64.RawStdEncoding.AppendEncode([]byte(prefix), packed), nil
}

// UnmarshalText reads what [Record.MarshalText] wrote.
func (r *Record) UnmarshalText(text []byte) error {
	hasDigest := bytes.HasPrefix(text, []byte(digestPrefix))
	if !hasDigest && !bytes.HasPrefix(text, []byte(encodingPrefix)) {
		return fmt.Errorf("record does not start with %q or %q: it is damaged, or a newer samefind wrote it", encodingPrefix, digestPrefix)
	}
	packed, err := base64.RawStdEncoding.AppendDecode(nil, text[len(encodingPrefix):])
	if err == nil {
		err = r.unpack(packed, hasDigest)
	}
	if err != nil {
		return fmt.Errorf("damaged record: %w", err)
	}
	return nil
}

func (r *Record) pack(w wire.Writer) []byte {
	evidence := opaque.Open(&r.Evidence)
	flags := uint8(r.Severity) << severityShift
	for bit, set := range [...]bool{r.Side == finding.OldSide, r.Deterministic, r.Secret, evidence.Text.Security} {
		if set {
			flags |= 1 << bit
		}
	}
	w = append(w, flags).Text(r.Path).Number(r.Line).Number(r.EndLine).Number(r.Column).Number(r.EndColumn).Text(r.Rule)

	sketch, _ := evidence.Code().AppendBinary(make([]byte, 0, 256)) // cannot fail
	w = append(w.Number(len(sketch)), sketch...)
	t := evidence.Text
	w = w.Fixed(4, t.Text).Fixed(4, t.Gist).Fixed(4, t.ProducerID).Fixed(4, t.Class)

	digest := evidence.Values.Append(nil)
	room := maxPacked - len(digest)

	// Where the language is unknown, a symbol is a line of the source.
	const countBytes = 4 + wording.MessageBytes
	name := r.Symbol
	if name != "" && !lex.HasSymbols(r.Path) || len(w)+len(name)+countBytes > room {
		name = ""
	}
	w = w.Text(name)
	if r.Deterministic {
		return append(evidence.Message.Append(w), digest...)
	}
	return append(t.AppendWords(w, room-len(w)), digest...)
}

func (r *Record) unpack(packed []byte, hasDigest bool) error {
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
	evidence := opaque.Open(&read.Evidence)
	var sketch locate.Sketch
	if err := sketch.UnmarshalBinary(in.Bytes()); err != nil {
		return err
	}
	evidence.SetCode(sketch)
	evidence.Text.Hashes = wording.Hashes{Text: in.Fixed(4), Gist: in.Fixed(4), ProducerID: in.Fixed(4), Class: in.Fixed(4)}
	evidence.Text.Security = flags&flagSecurity != 0
	read.Symbol = string(in.Bytes())
	sorted := evidence.Text.ReadWords(in)
	if read.Deterministic {
		evidence.Message = evidence.Text.TakeMessage()
	}
	if hasDigest {
		evidence.Values = secret.ReadDigest(in)
	}
	if err := in.Close(); err != nil {
		return err
	}
	if read.Severity > finding.Blocker || !sorted {
		return errors.New("a value is out of range")
	}
	*r = read
	return nil
}
