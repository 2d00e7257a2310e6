package subject

import (
	"encoding/binary"
	"strings"
)

// A file's tokens would take ten times the memory of its text, and few are ever looked at
// twice. So they are kept packed, each as a varint and its text. The varint holds the
// text's length above the class. Under the class none it holds a number of line breaks
// instead, or 0 for the end of a statement.
const classBits = 3

// pack writes the tokens of a statement.
func pack(to *strings.Builder, ts tokens) {
	header := func(n int, c class) {
		var buffer [binary.MaxVarintLen32]byte
		for _, b := range binary.AppendUvarint(buffer[:0], uint64(n)<<classBits|uint64(c)) {
			to.WriteByte(b)
		}
	}
	for i, t := range ts {
		if i > 0 && t.line > ts[i-1].line {
			header(int(t.line-ts[i-1].line), none)
		}
		header(len(t.text), t.class)
		to.WriteString(t.text)
	}
	header(0, none)
}

// unpack appends the tokens of the first packed statement, which starts on a given line.
func unpack(ts tokens, packed string, line int32) tokens {
	for {
		header, size := uint64(packed[0]), 1
		if header >= 0x80 {
			header, size = binary.Uvarint([]byte(packed[:min(len(packed), binary.MaxVarintLen32)]))
		}
		n, c := int(header>>classBits), class(header&(1<<classBits-1))
		switch packed = packed[size:]; {
		case c != none:
			ts, packed = append(ts, token{text: packed[:n], line: line, class: c}), packed[n:]
		case n > 0:
			line += int32(n)
		default:
			return ts
		}
	}
}
