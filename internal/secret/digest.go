package secret

import (
	"slices"

	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/wire"
)

// maxHashes bounds each list of a digest, so that a record stays small.
const maxHashes = 12

// A Digest tells whether a secret has changed. It hashes values alone, so names, quotes
// and layout may change. Nil means that nothing is known of the secret.
type Digest struct {
	// flagged has a hash for each literal of the flagged lines, or one for all if they are many.
	flagged []uint32
	// near has those of the lines around, at which a model may point next time.
	near []uint32
}

// Digest describes the secret at a location, over its whole range. A linter's place
// is exact, and a model's is not.
func (f *File) Digest(at finding.Location, exact bool) *Digest {
	if f == nil {
		return nil
	}
	ls := f.literals()
	first, last := lines(at)
	from, to := ls.bounds(first, last)

	var d Digest
	switch {
	case from == to:
		d.flagged = []uint32{0}
	case to-from > maxHashes:
		d.flagged = []uint32{ls.sums()[to] - ls.sums()[from]}
	default:
		for i := from; i < to; i++ {
			d.flagged = append(d.flagged, ls.hash(i))
		}
	}
	low, high := ls.bounds(first-nearLines, last+nearLines)
	missed := !f.holdsIn(first, last)
	for step := 1; step <= maxHashes/2; step++ {
		for _, i := range [...]int{from - step, to - 1 + step} {
			switch {
			case i < low || i >= high || exact:
			case missed && ls.list[i].kind == sureSecret:
				d.flagged, missed = append(d.flagged, ls.hash(i)), false
			default:
				d.near = append(d.near, ls.hash(i))
			}
		}
	}
	if from == to && len(d.flagged) > 1 { // The line is off, and says nothing itself.
		d.flagged = d.flagged[1:]
	}
	d.flagged, d.near = slices.Compact(slices.Sorted(slices.Values(d.flagged))), slices.Compact(slices.Sorted(slices.Values(d.near)))
	return &d
}

// ChangedSince reports whether the secret has a value that an earlier digest did not see.
func (d *Digest) ChangedSince(earlier *Digest) bool {
	return d != nil && earlier != nil && slices.ContainsFunc(d.flagged, func(hash uint32) bool {
		return !slices.Contains(earlier.flagged, hash) && !slices.Contains(earlier.near, hash)
	})
}

// Append appends the digest as a stored record holds it. Nil appends nothing.
func (d *Digest) Append(w wire.Writer) wire.Writer {
	if d == nil {
		return w
	}
	for _, hashes := range [...][]uint32{d.flagged, d.near} {
		w = w.Number(len(hashes))
		for _, hash := range hashes {
			w = w.Fixed(4, hash)
		}
	}
	return w
}

// ReadDigest reads what [Digest.Append] wrote.
func ReadDigest(in *wire.Reader) *Digest {
	var d Digest
	for _, hashes := range [...]*[]uint32{&d.flagged, &d.near} {
		for range min(in.Number(), 2*maxHashes) {
			*hashes = append(*hashes, in.Fixed(4))
		}
	}
	return &d
}
