package match

import (
	"cmp"
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"

	"github.com/samefind/samefind/internal/locate"
)

// An identity is a set of facts that make two findings of a linter one, with no weighing.
type identity struct {
	// admits selects the earlier findings that it is tried on.
	admits func(old *subject) bool
	// key hashes the facts, apart from the file. It is 0 if one is missing.
	key   func(s *subject, earlier bool) uint64
	clues Clues
}

// pairIdentical pairs the linters' findings that agree in file, symbol, rule, message and
// flagged code, whatever changed around them. After an upgrade of the linter, either the
// rule or the message may differ. It is given all the subjects, twins too.
func (w *weigher) pairIdentical(pairs []Pair, olds, news []subject) []Pair {
	if !slices.ContainsFunc(w.olds, func(s *subject) bool { return s.Deterministic }) {
		return pairs
	}
	c, current := w.Code, map[[2]uint32]bool{}
	for i := range news {
		if name, version := news[i].Message.Linter(); version != 0 {
			current[[2]uint32{name, version}] = true
		}
	}
	upgraded := func(old *subject) bool {
		name, version := old.Message.Linter()
		return version != 0 && !current[[2]uint32{name, version}]
	}
	rule := func(s *subject) uint64 { return xxhash.Sum64String(s.Rule) }
	linter := func(s *subject) uint64 { name, _ := s.Message.Linter(); return uint64(name) }
	code := func(s *subject, facts ...uint64) uint64 {
		if !s.Code().HasCode() || slices.Contains(facts, 0) {
			return 0
		}
		return mix(uint64(s.Code().SymbolHash()), uint64(s.Code().Flagged()), mix(facts...))
	}

	renamed := renamedFiles(olds, c.After)
	const same = 1<<sameFile | 1<<sameSymbol | 1<<sameCode
	for _, id := range [...]identity{
		{
			func(old *subject) bool { return old.Message.Lasting() != 0 },
			func(s *subject, _ bool) uint64 { return code(s, rule(s), uint64(s.Message.Lasting())) },
			same | 1<<sameRule | 1<<sameText,
		},
		{ // A secret, or a record of the first release, has only the hash of its whole text.
			func(old *subject) bool { return old.Message.Lasting() == 0 },
			func(s *subject, _ bool) uint64 { return code(s, rule(s), uint64(s.Text.Text)) },
			same | 1<<sameRule | 1<<sameText,
		},
		{ // The first release had other symbols for data, and stored only their hashes.
			func(old *subject) bool { return old.Symbol == "" && old.Code().HasCode() && locate.NestsData(old.Path) },
			func(s *subject, earlier bool) uint64 {
				heading := s.Code().SymbolHash()
				if !earlier {
					heading = c.After.Heading(s.Location)
				}
				return mix(uint64(heading), uint64(s.Code().Flagged()), rule(s), uint64(s.Text.Text))
			},
			same | 1<<sameRule | 1<<sameText,
		},
		{
			upgraded,
			func(s *subject, _ bool) uint64 { return code(s, linter(s), uint64(s.Message.Lasting())) },
			same | 1<<sameText | 1<<newVersion,
		},
		{
			func(old *subject) bool { return upgraded(old) && !old.Secret },
			func(s *subject, _ bool) uint64 { return code(s, linter(s), rule(s)) },
			same | 1<<sameRule | 1<<newVersion,
		},
		{ // Where the earlier code was never read, the columns are all that is known of it.
			func(old *subject) bool { return old.Code().Unread() && !old.Secret },
			func(s *subject, _ bool) uint64 {
				return mix(rule(s), uint64(s.Message.Lasting()), uint64(s.Column), uint64(s.EndColumn))
			},
			1<<sameFile | 1<<sameRule | 1<<sameText | 1<<sameColumn,
		},
	} {
		pairs = id.pair(pairs, w.olds, w.news, renamed)
	}
	return pairs
}

// renamedFiles maps each file that is gone to the one that most of its flagged code went to.
func renamedFiles(olds []subject, after *locate.Tree) map[string]string {
	renamed, votes := map[string]string{}, map[[2]string]int{}
	for i := range olds {
		s := &olds[i]
		if s.path == s.Path || after.Content(s.Path).Presence != locate.Absent {
			continue
		}
		votes[[2]string{s.Path, s.path}]++
		best := renamed[s.Path]
		if cmp.Or(votes[[2]string{s.Path, s.path}]-votes[[2]string{s.Path, best}], strings.Compare(best, s.path)) > 0 {
			renamed[s.Path] = s.path
		}
	}
	return renamed
}

func (id identity) pair(pairs []Pair, olds, news []*subject, renamed map[string]string) []Pair {
	collect := func(subjects []*subject, earlier bool) (all []keyed) {
		for _, s := range subjects {
			if s.paired || !s.Deterministic || earlier && !id.admits(s) {
				continue
			}
			if key := id.key(s, earlier); key != 0 {
				all = append(all, keyed{mix(key, xxhash.Sum64String(cmp.Or(renamed[s.Path], s.Path)), uint64(s.Side)), s})
			}
		}
		return all
	}
	earlier := collect(olds, true)
	if len(earlier) == 0 {
		return pairs
	}
	pair := func(old, now keyed) { pairs = append(pairs, newPair(old.subject, now.subject, 1, id.clues)) }
	for olds, news := range groups(earlier, collect(news, false)) {
		pairByLine(olds, news, pair)
		// Lines that were there before come first, and a copy never does.
		for _, added := range [...]bool{false, true} {
			if later := unpaired(news, func(k keyed) bool { return k.added() == added }); len(later) > 0 {
				pairInOrder(unpaired(olds, func(k keyed) bool { return !k.wasCopiedTo(later[0].subject) }), later, pair)
			}
		}
	}
	return pairs
}

func unpaired(group []keyed, only func(keyed) bool) []keyed {
	return slices.DeleteFunc(slices.Clone(group), func(k keyed) bool { return k.paired || !only(k) })
}

// added reports whether the alignment shows that a later subject's line is new.
func (s *subject) added() bool { return s.aligned && s.likeness == 0 }

// wasCopiedTo reports whether an earlier subject's code still stands, and the like code of a
// later one on another line has come since. Among overloads there is no telling which came first.
func (s *subject) wasCopiedTo(now *subject) bool {
	switch {
	case s.state < locate.Annotated || s.definition.Overloaded():
		return false
	case s.aligned:
		return s.likeness == 1 && now.added()
	}
	return now.Code().Multiplied(s.Code())
}
