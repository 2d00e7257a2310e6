package evolution

// A Listing is a [Result] whose entries are made one at a time. Entries are large, so
// for a caller that only writes them out it takes half the memory.
type Listing struct {
	// Len is the number of entries.
	Len int
	// Entry returns the one at a position below Len. It is safe for concurrent use.
	Entry func(i int) Entry
	// Rest is the rest of the result. It has no Entries.
	Rest Result
}

// List is [Comparison.Classify] as a listing.
func (c Comparison) List(facts Facts) Listing {
	if c.past != nil { // The next history needs all the entries at once.
		return c.Classify(facts).List()
	}
	return c.list(c.completed(facts))
}

// List returns the result as a listing.
func (r Result) List() Listing {
	entries := r.Entries
	r.Entries = nil
	return Listing{Len: len(entries), Entry: func(i int) Entry { return entries[i] }, Rest: r}
}
