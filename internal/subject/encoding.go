package subject

import (
	"bytes"
	"encoding/base64"
	"errors"
	"fmt"

	"github.com/samefind/samefind/internal/wire"
)

const (
	encodingPrefix = "s1:"
	hashBytes      = 3
)

// MarshalText encodes the subject as one word of ASCII. docs/fixes.md specifies it.
func (s Subject) MarshalText() ([]byte, error) {
	s = s.copy()
	flags := uint32(s.state) << 1
	if s.lenient {
		flags |= 1
	}
	w := wire.Writer(nil).Fixed(4, s.file).Fixed(4, s.near).Fixed(1, flags)
	w = appendList(w, s.targets, func(w wire.Writer, t target) wire.Writer {
		for _, hash := range t.hashes() {
			w = appendHash(w, *hash)
		}
		w = w.Number(t.fit).Number(t.offset).Number(t.number)
		return appendHashes(appendHashes(appendHashes(appendHashes(w, t.construct), t.bystanders), t.words), t.others)
	})
	w = appendHashes(w, s.related)
	for _, stems := range s.request.stems() {
		w = appendHashes(w, *stems)
	}
	w = appendList(w, s.request.suggestions, func(w wire.Writer, s suggestion) wire.Writer {
		return appendList(w, s, appendHashes[phrase])
	})
	return base64.RawStdEncoding.AppendEncode([]byte(encodingPrefix), w), nil
}

// UnmarshalText reads what [Subject.MarshalText] wrote.
func (s *Subject) UnmarshalText(text []byte) error {
	encoded, ok := bytes.CutPrefix(text, []byte(encodingPrefix))
	if !ok {
		return fmt.Errorf("subject does not start with %q: it is damaged, or a newer samefind wrote it", encodingPrefix)
	}
	packed, err := base64.RawStdEncoding.AppendDecode(nil, encoded)
	in, empty := wire.NewReader(packed), false
	read := Subject{&description{file: in.Fixed(4), near: in.Fixed(4)}}
	flags := in.Byte()
	read.lenient, read.state = flags&1 != 0, State(flags>>1)
	read.targets = readList(in, maxTargets, func() (t target) {
		for _, hash := range t.hashes() {
			*hash = in.Fixed(hashBytes)
		}
		t.fit, t.offset, t.number = in.Number(), in.Number(), in.Number()
		t.construct, t.bystanders = readHashes[trait](in, maxConstruct), readHashes[trait](in, maxOthers)
		t.words, t.others = readHashes[trait](in, maxWords), readHashes[uint32](in, maxOthers)
		return t
	})
	read.related = readHashes[uint32](in, maxRelated)
	for _, stems := range read.request.stems() {
		*stems = readHashes[trait](in, maxStems)
	}
	read.request.suggestions = readList(in, maxSuggestions, func() suggestion {
		return readList(in, maxPhrases, func() phrase {
			p := readHashes[trait](in, maxPhraseTraits)
			empty = empty || p == nil
			return p
		})
	})
	if empty {
		err = errors.New("a phrase is empty")
	}
	if err := errors.Join(err, in.Close()); err != nil {
		return fmt.Errorf("damaged subject: %w", err)
	}
	*s = read
	return nil
}

// hashes returns the target's single hashes, in the order in which they are stored.
func (t *target) hashes() []*uint32 {
	return []*uint32{&t.operation, &t.outline, &t.id, &t.line, &t.symbol}
}

func (r *request) stems() []*[]trait { return []*[]trait{&r.verbs, &r.mentions, &r.topics} }

func appendList[T any](w wire.Writer, list []T, appendOne func(wire.Writer, T) wire.Writer) wire.Writer {
	w = w.Number(len(list))
	for _, item := range list {
		w = appendOne(w, item)
	}
	return w
}

func appendHash[T ~uint32](w wire.Writer, hash T) wire.Writer {
	return w.Fixed(hashBytes, uint32(hash))
}

func appendHashes[List ~[]T, T ~uint32](w wire.Writer, list List) wire.Writer {
	return appendList(w, list, appendHash[T])
}

// readList reads a list of at most limit items. A longer one leaves bytes over.
func readList[T any](in *wire.Reader, limit int, readOne func() T) (list []T) {
	for range min(in.Number(), limit) {
		list = append(list, readOne())
	}
	return list
}

func readHashes[T ~uint32](in *wire.Reader, limit int) []T {
	return readList(in, limit, func() T { return T(in.Fixed(hashBytes)) })
}
