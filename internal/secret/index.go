package secret

import (
	"slices"
)

const (
	// minWordBytes is the length under which a value is masked only where it is set off.
	minWordBytes = 4
	// fragmentBytes is how much of a long value gives it away when a quotation is cut short.
	fragmentBytes = 8
)

// An index finds many values in a text in one pass. The zero value is empty.
type index struct {
	// shaped says of each value whether it is masked wherever it stands.
	shaped map[string]bool
	// lengths lists those of the values that start with two given bytes.
	lengths map[string][]int
	// seconds has, by a value's first byte, a bit for its second. It spares most look-ups.
	seconds *[256]uint64
}

func (x *index) add(value string, shaped bool) {
	if len(value) < 2 || len(value) > maxValueBytes {
		return
	}
	if x.shaped == nil {
		x.shaped, x.lengths, x.seconds = map[string]bool{}, map[string][]int{}, new([256]uint64)
	}
	x.shaped[value] = x.shaped[value] || shaped
	x.seconds[value[0]] |= 1 << (value[1] % 64)
	if start := value[:2]; !slices.Contains(x.lengths[start], len(value)) {
		x.lengths[start] = append(x.lengths[start], len(value))
		slices.Sort(x.lengths[start])
	}
}

// addShaped adds a value if it is shaped like one, and reports whether it is. It adds
// its pieces too, since a quotation may be cut short, escaped or wrapped.
func (x *index) addShaped(value string) (added bool) {
	for t := range tokens(value) {
		token := t.in(value)
		if !isValueShaped(token) {
			continue
		}
		added = true
		x.add(token, true)
		for run := range runs(token) {
			for _, piece := range [...]string{run, run[:min(len(run), fragmentBytes)], run[max(0, len(run)-fragmentBytes):]} {
				if isValueShaped(piece) {
					x.add(piece, true)
				}
			}
		}
	}
	if added {
		x.add(value, true)
	}
	return added
}

// find returns where values stand in text. A shaped one takes in the letters and
// digits that it touches. Any other must be whole words, and pass the test.
func (x *index) find(text string, test func(span) bool) (found []span) {
	if x.shaped == nil {
		return nil
	}
	for at := 0; at+2 <= len(text); at++ {
		if x.seconds[text[at]]&(1<<(text[at+1]%64)) == 0 {
			continue
		}
		for _, n := range slices.Backward(x.lengths[text[at:at+2]]) {
			s := span{at, min(at+n, len(text))}
			shaped, known := x.shaped[s.in(text)]
			if shaped {
				s = span{skipBack(text, s.start, isAlnum), skip(text, s.end, isAlnum)}
			} else if !known || isName(byteAt(text, s.start-1)) || isName(byteAt(text, s.end)) || !test(s) {
				continue
			}
			found, at = append(found, s), s.end-1
			break
		}
	}
	return found
}

// mask masks each value, shaped or not, wherever it stands.
func (x *index) mask(text string) string {
	return replace(text, x.find(text, func(span) bool { return true }))
}
