package match

// Which pairs are worth a judge's time.
const (
	// sureScore is the least at which a match needs no confirming, unless it was reworked.
	sureScore = 0.9
	// plausibleScore is the least at which a pair that is no match is asked about, unless
	// its texts are short and their lines near: there words tell the least.
	plausibleScore = 0.1
	// DuplicateScore is the least at which an earlier finding that lost its match to
	// another may be a duplicate of that one.
	DuplicateScore = 0.9
	// maxDoubts is the most candidates of one finding that are asked about.
	maxDoubts = 3
)

// Doubts returns the pairs that a judge should decide, given the matching so far: each
// plausible candidate of a model's finding that has no sure match, its match among them.
//
// A sure match is in doubt too if it has a plausible candidate that was left over, and
// mayBeOne holds for the two earlier findings: they were taken apart while no judge answered.
func (all Candidates) Doubts(m Matching, mayBeOne func(a, b int) bool) (doubts []Pair) {
	partner, sure := map[int]int{}, map[int]bool{}
	var matched, settled positions // earlier findings
	for _, p := range m.Pairs {
		matched.take(p.Before)
		if p.Clues&ofModel != 0 && !p.Judged && (p.Score < sureScore || p.Reworked || p.Worse) {
			partner[p.After] = p.Before
		} else {
			partner[p.After], sure[p.After] = p.Before, true
			settled.take(p.Before)
		}
	}
	for _, p := range all.Duplicates(m) {
		sure[p.After] = false
	}
	for _, p := range all {
		if p.Clues&ofModel != 0 && sure[p.After] && p.plausible() && !matched.has(p.Before) && mayBeOne(partner[p.After], p.Before) {
			sure[p.After] = false
		}
	}
	asked := map[int]int{}
	for _, p := range all {
		before, paired := partner[p.After]
		switch {
		case p.Clues&ofModel == 0, sure[p.After], p.Clues&(1<<vetoOtherSecret) != 0:
		case paired && before == p.Before:
			doubts = append(doubts, p)
		case settled.has(p.Before) && p.Alone < DuplicateScore, asked[p.After] == maxDoubts:
		case !p.plausible():
		case p.Clues&(1<<vetoOtherFile) != 0 && (paired || matched.has(p.Before)):
		default:
			doubts = append(doubts, p)
			asked[p.After]++
		}
	}
	return doubts
}

func (p *Pair) plausible() bool { return p.Alone >= plausibleScore || p.placeTells }

// Duplicates returns the pairs that are as good as a match, but whose later finding went
// to another earlier one, and left their own with none.
func (all Candidates) Duplicates(m Matching) (pairs []Pair) {
	var taken takenSet
	for _, p := range m.Pairs {
		taken.take(p)
	}
	for _, p := range all {
		if p.Clues&ofModel != 0 && (p.Judged || p.Alone >= DuplicateScore && !p.Reworked) && taken.later.has(p.After) && taken.earlier.take(p.Before) {
			pairs = append(pairs, p)
		}
	}
	return pairs
}

// Judged returns the candidates as a judge leaves them: first those that it joined, and
// none that it split. The verdict is what it said of a pair, if that is known.
func (all Candidates) Judged(verdict func(before, after int) (same, known bool)) Candidates {
	var joined, rest Candidates
	for _, p := range all {
		if p.Clues&ofModel == 0 {
			rest = append(rest, p)
		} else if same, known := verdict(p.Before, p.After); !known {
			rest = append(rest, p)
		} else if same {
			p.Judged, p.Reworked, p.Worse = true, false, false
			joined = append(joined, p)
		}
	}
	return append(joined, rest...)
}
