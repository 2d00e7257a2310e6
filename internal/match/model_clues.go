package match

import "github.com/samefind/samefind/internal/wording"

// A Feature is one kind of evidence about a model's finding. Its strength runs from 0
// to about 1, and its weight says what full strength adds to the log-odds of a match.
type Feature uint8

// The features whose weights are fitted. A constant is negative evidence only if the
// fit makes it so.
const (
	base Feature = iota
	fileUnknown
	lineUnknown
	wordsUnknown
	crowdedFile

	similarWords
	similarWordsAlone
	sharedWords
	sharedOpening
	distinctNames
	distinctRule

	terseText
	terseAndNear
	sameWeaknessAndNear
	inChangedSymbol
	onFarLine

	hasRival
	earlierHasRival

	// Fitted is the number of features so far.
	Fitted
)

// The features that no labelled set shows, whose weights are set by hand.
const (
	equalProducerID = Fitted + iota
	namedByReviewer
	withheldAndNear

	// Vetoes, which leave a pair unsure at best, since each is a way to hide a bug.
	vetoOtherFile
	vetoOtherInstance
	vetoOtherSecret
	vetoContradiction
	vetoLittleShared

	featureCount
	firstModelVeto = vetoOtherFile
)

// features describes each feature. One with no phrase only says what is known, and is
// never given as a reason.
var features = [featureCount]struct {
	name, phrase string
	weight       float64
}{
	base:         {name: "base"},
	fileUnknown:  {name: "fileUnknown"},
	lineUnknown:  {name: "lineUnknown"},
	wordsUnknown: {name: "wordsUnknown"},
	crowdedFile:  {name: "crowdedFile"},

	similarWords:      {name: "similarWords", phrase: "similar words"},
	similarWordsAlone: {name: "similarWordsAlone", phrase: "similar words"},
	sharedWords:       {name: "sharedWords", phrase: "similar words"},
	sharedOpening:     {name: "sharedOpening", phrase: "similar words"},
	distinctNames:     {name: "distinctNames", phrase: "other identifiers"},
	distinctRule:      {name: "distinctRule", phrase: "another rule"},

	terseText:           {name: "terseText"},
	terseAndNear:        {name: "terseAndNear", phrase: "a line nearby"},
	sameWeaknessAndNear: {name: "sameWeaknessAndNear", phrase: "the same rule"},
	inChangedSymbol:     {name: "inChangedSymbol", phrase: "a symbol that changed"},
	onFarLine:           {name: "onFarLine", phrase: "a line far away"},

	hasRival:        {name: "hasRival", phrase: "another finding that is like it"},
	earlierHasRival: {name: "earlierHasRival", phrase: "another finding that is like it"},

	equalProducerID: {"equalProducerID", "the same fingerprint from the producer", 8},
	namedByReviewer: {"namedByReviewer", "the reviewer's word that it is the same", 4},
	withheldAndNear: {"withheldAndNear", "a line nearby", 3},

	vetoOtherFile:     {"vetoOtherFile", "another file", -2},
	vetoOtherInstance: {"vetoOtherInstance", "the look of a second instance", -1},
	vetoOtherSecret:   {"vetoOtherSecret", "another secret", -1},
	vetoContradiction: {"vetoContradiction", "other advice or other names in the same words", -1},
	vetoLittleShared:  {"vetoLittleShared", "hardly a word in common", 0},
}

func (f Feature) String() string { return features[f].name }

// A Model holds what is fitted to labelled findings; tools/fit does that.
type Model struct {
	Weights [Fitted]float64
	Rarity  wording.Rarity
}
