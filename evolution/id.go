package evolution

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"slices"
	"strings"

	"github.com/samefind/samefind/fingerprint"
	"github.com/samefind/samefind/internal/match"
	"github.com/samefind/samefind/internal/opaque"
	"github.com/samefind/samefind/internal/parallel"
	"github.com/samefind/samefind/internal/wire"
)

// mint gives an ID to each problem that has none in ids, and returns ids.
//
// An ID is 16 hexadecimal digits: a hash of the record's seed and an ordinal.
// Records with equal seeds take ordinals in order of place, passing over any
// that gives an ID already taken, so input order plays no part.
func (o Observation) mint(ids, taken []string) []string {
	seeds := o.seeds(ids)
	if len(seeds) == 0 {
		return ids
	}
	used := make(map[rawID]struct{}, len(taken)+len(seeds))
	for _, text := range taken {
		var id rawID
		if raw, err := hex.AppendDecode(id[:0], []byte(text)); err == nil && len(raw) == len(id) {
			used[id] = struct{}{}
		}
	}
	ordinals := map[uint64]uint64{} // by digest, the last that was tried
	for _, s := range seeds {
		for _, clash := used[s.id]; clash; _, clash = used[s.id] {
			ordinals[s.digest]++
			s.id = newID(s.digest, ordinals[s.digest])
		}
		used[s.id], ids[s.group] = struct{}{}, hex.EncodeToString(s.id[:])
	}
	return ids
}

// A seed is what a problem's ID is minted from.
type seed struct {
	digest uint64
	id     rawID // with the ordinal 0
	group  int
}

// seeds returns those of the problems that have no ID, in order of place.
func (o Observation) seeds(ids []string) []seed {
	groups := parallel.Collect(len(ids), func(groups []int, g int) []int {
		if ids[g] != "" {
			return groups
		}
		return append(groups, g)
	})
	order := match.SortByFile(len(groups), func(i int) string { return o.survivors[groups[i]].Path }, func(i, j int) int {
		return o.compareReports(o.groups.Survivor(groups[i]), o.groups.Survivor(groups[j]))
	})
	seeds := make([]seed, len(order))
	parallel.Each(len(seeds), func(i int) {
		g := groups[order[i]]
		digest := seedOf(&o.survivors[g])
		seeds[i] = seed{digest, newID(digest, 0), g}
	})
	return seeds
}

// seedOf returns what the ID of a new finding is minted from: its file, rule and symbol,
// and its flagged line or, with none, its text. So two runs that were never
// compared still give one ID to a finding that only shifted or was reworded.
func seedOf(r *fingerprint.Record) uint64 {
	evidence := opaque.Open(&r.Evidence)
	w := wire.Writer(make([]byte, 0, 256)).Text(r.Path).Text(r.Rule).Text(r.Symbol).Number(int(r.Side)).Fixed(4, evidence.Code().Keys().Line)
	if r.Deterministic || !evidence.Code().HasCode() {
		w = w.Fixed(4, evidence.Text.Gist)
	}
	sum := sha256.Sum256(w)
	return binary.BigEndian.Uint64(sum[:])
}

type rawID [8]byte

func newID(digest, ordinal uint64) rawID {
	var seed [16]byte
	binary.BigEndian.PutUint64(seed[:8], digest)
	binary.BigEndian.PutUint64(seed[8:], ordinal)
	sum := sha256.Sum256(seed[:])
	return rawID(sum[:])
}

// compareReports orders two findings by place, and then by all else.
func (o Observation) compareReports(i, j int) int {
	a, b := &o.findings[i], &o.findings[j]
	if order := match.CompareLocations(&a.Location, &b.Location); order != 0 {
		return order
	}
	return cmp.Or(
		strings.Compare(a.Title, b.Title), strings.Compare(a.Body, b.Body), strings.Compare(a.Suggestion, b.Suggestion),
		cmp.Compare(a.Severity, b.Severity), strings.Compare(a.RuleID, b.RuleID), strings.Compare(a.Category, b.Category),
		strings.Compare(a.ProducerID, b.ProducerID), slices.Compare(o.reporter(i), o.reporter(j)), slices.Compare(a.ContextIDs, b.ContextIDs),
		bytes.Compare(a.Extra, b.Extra), cmp.Compare(i, j),
	)
}
