package wording

import (
	"math"
	"math/bits"
	"slices"
)

// A sentence that stands in two findings may be a bot's boilerplate. So, unless it is all
// that one of them says, its words count only if they also occur elsewhere.

const everyPassage uint32 = math.MaxUint32

// ownPassages returns the labels, and each passage that the other profile lacks. If it
// lacks them all, that is everyPassage.
func (a *Profile) ownPassages(other *Profile) uint32 {
	own, shares := labels, false
	for i, hash := range a.passages {
		if slices.Contains(other.passages, hash) {
			shares = true
		} else {
			own |= title << i
		}
	}
	if !shares {
		return everyPassage
	}
	return own
}

// withoutBoilerplate returns the profile with only the terms that count beside another's,
// given the passages that each has to itself. It appends them to buffer.
func (a *Profile) withoutBoilerplate(other *Profile, own, othersOwn uint32, buffer []term) Profile {
	counted := everyPassage
	if bits.OnesCount32(own&^labels) > 1 { // With a title and a body of its own, a finding owes nothing to a footer.
		counted = own | title
	}
	rest := other.terms
	for _, t := range a.terms {
		for len(rest) > 0 && rest[0].hash() < t.hash() {
			rest = rest[1:]
		}
		elsewhere := t.passages&own != 0 || len(rest) > 0 && rest[0].hash() == t.hash() && rest[0].passages&othersOwn != 0
		if elsewhere && t.passages&counted != 0 {
			buffer = append(buffer, t)
		}
	}
	return Profile{terms: buffer, all: sumOf(buffer)}
}
