package match

// A clue is one kind of evidence for or against two findings being the same.
type clue uint8

// Clues for a match.
const (
	sameText       clue = iota
	sameProducerID      // the producer's fingerprint
	alikeWords
	alikeOpening // the title, or the first sentence
	alikeLabels
	withheldLabels // all that is left to compare of a stored secret
	sameRule
	sameRuleNearby
	sameCode
	alikeCode
	followed // the alignment leads from the one line to the other
	wrapped  // a formatter made the later line out of the earlier
	sameLine
	nearLine
	sameColumn
	alikeContext
	sameSymbol
	sameBody
	sameFile
	wholeFile // both are about the file itself

	// Clues against it.
	otherNames
	otherRule
	rewritten // the line lost much of what it named
	otherSymbol
	farLine
	elsewhere // the earlier code is known to be on another line
	stranger  // the later line is known to be another of the earlier ones

	// Vetoes, which leave a pair unsure at best.
	otherMessage
	otherFile
	otherInstance
	otherSecret
	contradiction

	// What is not known. These shift the odds, and are never given as reasons.
	prior
	noFile
	noLine
	terse    // there are few words to go by, and the place agrees
	withheld // the words of a secret were not stored
	unread   // there is no code to compare
	clueCount

	firstAgainst = otherNames
	firstVeto    = otherMessage
)

// weights holds what each clue adds to the log-odds of a match, at full strength.
// A linter is precise about place and rule, and a model about neither.
var weights = [clueCount]struct {
	linter, model float64
	phrase        string
}{
	sameText:       {0.5, 2, "the same text"},
	sameProducerID: {2, 8.3, "the same fingerprint from the producer"},
	alikeWords:     {0, 14, "similar words"},
	alikeOpening:   {0, 3, "a similar opening"},
	alikeLabels:    {0, 1, "a similar label"},
	withheldLabels: {0, 3, "a similar label"},
	sameRule:       {0, 0, "the same rule"},
	sameRuleNearby: {0, 1.5, "the same rule"},
	sameCode:       {1, 0, "the same code"},
	alikeCode:      {5, 0, "similar code"},
	followed:       {1.5, 0, "the line that its code became"},
	wrapped:        {8, 0, "a piece of the line that was wrapped"},
	sameLine:       {1.5, 1.5, "the same line"},
	nearLine:       {1.5, 2.6, "a line nearby"},
	sameColumn:     {1.5, 0, "the same spot in the code"},
	alikeContext:   {4, 0, "similar code around it"},
	sameSymbol:     {0.5, 0.1, "the same symbol"},
	sameBody:       {0.5, 0, "a symbol with the same body"},
	sameFile:       {0, 0, "the same file"},
	wholeFile:      {15, 0, "the same file as its subject"},

	otherNames:  {0, -1.2, "other identifiers"},
	otherRule:   {0, -2, "another rule"},
	rewritten:   {-4, 0, "different code"},
	otherSymbol: {0, -0.8, "another symbol"},
	farLine:     {-0.5, -2, "a line far away"},
	elsewhere:   {-3, 0, "its code standing elsewhere"},
	stranger:    {-5, 0, "a line that was there before"},

	otherMessage:  {-7, 0, "another message"},
	otherFile:     {0, -4, "another file"},
	otherInstance: {-1, -1, "the look of a second instance"},
	otherSecret:   {-1, -1, "another secret"},
	contradiction: {0, -1, "other advice or other names in the same words"},

	prior:    {-9.8, -7.4, ""},
	noFile:   {0, 3.6, ""},
	noLine:   {1.5, -0.6, ""},
	terse:    {0, 3.5, ""},
	withheld: {0, 7, ""},
	unread:   {8.8, 0, ""},
}

const (
	// unsureOdds is the least log-odds at which a pair is worth a judge's time.
	unsureOdds = -3
	// vetoedOdds is the most that a pair can have against a veto.
	vetoedOdds = -2
)
