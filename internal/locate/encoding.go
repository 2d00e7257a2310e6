package locate

import (
	"errors"

	"github.com/samefind/samefind/internal/wire"
)

// AppendBinary appends the sketch as a stored record holds it.
func (s Sketch) AppendBinary(b []byte) ([]byte, error) {
	w := wire.Writer(b)
	if !s.seen {
		return w.Fixed(1, 0), nil
	}
	w = w.Fixed(1, 1).Fixed(4, s.symbol).Fixed(3, uint32(s.leaf)).Fixed(4, s.body).Number(int(s.offset))
	w = w.Number(int(s.span.length)).Fixed(4, s.span.hash).Fixed(4, s.span.shape).Fixed(4, s.span.notes)
	w = append(w, s.copies, s.from, s.anchor, s.to, uint8(len(s.window)))
	for _, t := range s.window {
		w = w.Fixed(3, uint32(t))
	}
	return w, nil
}

// UnmarshalBinary reads what [Sketch.AppendBinary] wrote.
func (s *Sketch) UnmarshalBinary(data []byte) error {
	r := wire.NewReader(data)
	read := Sketch{seen: r.Fixed(1) == 1}
	if read.seen {
		read.symbol, read.leaf, read.body, read.offset = r.Fixed(4), token(r.Fixed(3)), r.Fixed(4), uint32(r.Number())
		read.span = span{length: uint16(min(r.Number(), maxSpanTokens)), hash: r.Fixed(4), shape: r.Fixed(4), notes: r.Fixed(4)}
		read.copies, read.from, read.anchor, read.to = r.Byte(), r.Byte(), r.Byte(), r.Byte()
		read.window = make([]token, r.Byte())
		for i := range read.window {
			read.window[i] = token(r.Fixed(3))
		}
	}
	if err := r.Close(); err != nil {
		return err
	}
	if !read.valid() {
		return errors.New("its description of the code is out of range")
	}
	*s = read
	return nil
}

func (s *Sketch) valid() bool {
	return s.from <= maxContextTokens && s.from <= s.anchor && s.anchor <= s.to && s.to-s.from <= maxLineTokens &&
		int(s.to) <= len(s.window) && len(s.window)-int(s.to) <= maxContextTokens && s.HasCode() == (s.from < s.to)
}
