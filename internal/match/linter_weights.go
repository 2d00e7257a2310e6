package match

// A clue is one kind of evidence for or against two findings of a linter being the same.
type clue uint8

// Clues for a match.
const (
	sameText       clue = iota
	sameProducerID      // the producer's fingerprint
	sameRule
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
	wholeFile  // both are about the file itself
	newVersion // of the linter, which excuses another rule or message

	// Clues against it.
	rewritten // the line lost much of what it named
	otherSymbol
	farLine
	elsewhere // the earlier code is known to be on another line
	stranger  // the later line is known to be another of the earlier ones

	// Vetoes, which leave a pair unsure at best.
	otherMessage
	otherInstance
	otherSecret

	// What is not known. These shift the odds, and are never given as reasons.
	prior
	noLine
	unread // there is no code to compare
	clueCount

	firstAgainst = rewritten
	firstVeto    = otherMessage
)

// weights holds what each clue adds to the log-odds of a match, at full strength.
var weights = [clueCount]struct {
	weight float64
	phrase string
}{
	sameText:       {0.5, "the same text"},
	sameProducerID: {2, "the same fingerprint from the producer"},
	sameRule:       {0, "the same rule"},
	sameCode:       {1, "the same code"},
	alikeCode:      {5, "similar code"},
	followed:       {1.5, "the line that its code became"},
	wrapped:        {8, "a piece of the line that was wrapped"},
	sameLine:       {1.5, "the same line"},
	nearLine:       {1.5, "a line nearby"},
	sameColumn:     {1.5, "the same spot in the code"},
	alikeContext:   {4, "similar code around it"},
	sameSymbol:     {0.5, "the same symbol"},
	sameBody:       {0.5, "a symbol with the same body"},
	sameFile:       {0, "the same file"},
	wholeFile:      {15, "the same file as its subject"},
	newVersion:     {0, "a new version of the linter"},

	rewritten:   {-4, "different code"},
	otherSymbol: {0, "another symbol"},
	farLine:     {-0.5, "a line far away"},
	elsewhere:   {-3, "its code standing elsewhere"},
	stranger:    {-5, "a line that was there before"},

	otherMessage:  {-7, "another message"},
	otherInstance: {-1, "the look of a second instance"},
	otherSecret:   {-1, "another secret"},

	prior:  {-9.8, ""},
	noLine: {1.5, ""},
	unread: {8.8, ""},
}
