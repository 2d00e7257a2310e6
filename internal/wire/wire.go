// Package wire packs the numbers and strings of a stored record into bytes.
package wire

import (
	"encoding/binary"
	"errors"
	"math"
)

// A Writer is the bytes written so far.
type Writer []byte

// Fixed appends the low size bytes of value, least significant first.
func (w Writer) Fixed(size int, value uint32) Writer {
	return binary.LittleEndian.AppendUint32(w, value)[:len(w)+size]
}

// Number appends n as an unsigned varint, clamped to the range that a Reader takes.
func (w Writer) Number(n int) Writer {
	return binary.AppendUvarint(w, uint64(min(max(n, 0), math.MaxInt32)))
}

// Text appends s after its length.
func (w Writer) Text(s string) Writer { return append(w.Number(len(s)), s...) }

// A Reader reads what a Writer wrote. After a failure it gives zeros, and Close
// reports it.
type Reader struct {
	rest   []byte
	failed bool
}

// NewReader returns a reader of data.
func NewReader(data []byte) *Reader { return &Reader{rest: data} }

// Fixed reads a number of size bytes.
func (r *Reader) Fixed(size int) uint32 {
	var padded [4]byte
	copy(padded[:], r.take(size))
	return binary.LittleEndian.Uint32(padded[:])
}

// Byte reads one byte.
func (r *Reader) Byte() uint8 { return uint8(r.Fixed(1)) }

// Number reads a varint.
func (r *Reader) Number() int {
	n, size := binary.Uvarint(r.rest)
	if size <= 0 || n > math.MaxInt32 {
		r.rest, r.failed = nil, true
		return 0
	}
	r.rest = r.rest[size:]
	return int(n)
}

// Bytes reads bytes that follow their length. They share the reader's memory.
func (r *Reader) Bytes() []byte { return r.take(r.Number()) }

// Close returns an error unless exactly all of the data was read.
func (r *Reader) Close() error {
	if r.failed || len(r.rest) > 0 {
		return errors.New("it is cut off or has the wrong length")
	}
	return nil
}

func (r *Reader) take(n int) []byte {
	if n > len(r.rest) {
		r.rest, r.failed = nil, true
		return nil
	}
	taken := r.rest[:n]
	r.rest = r.rest[n:]
	return taken
}
