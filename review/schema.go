package review

import (
	"encoding/json"

	"github.com/invopop/jsonschema"

	"github.com/samefind/samefind/taxonomy"
)

// Schema returns the JSON Schema of a review whose rule IDs are those of rules;
// nil means the default list. An answer that follows it is also a run file.
//
// OpenAI, Anthropic and Gemini each take a subset of JSON Schema, and this keeps
// to what they share: every field is required, no other is allowed, and there
// are no bounds, unions or references.
func Schema(rules *taxonomy.Taxonomy) []byte {
	schema := reflectSchema(wireReview{})
	ruleID := schema.Properties.Value("findings").Items.Properties.Value("rule_id")
	for _, rule := range rules.Rules() {
		ruleID.Enum = append(ruleID.Enum, rule.ID)
	}
	return encode(schema)
}

func reflectSchema(answer any) *jsonschema.Schema {
	schema := (&jsonschema.Reflector{Anonymous: true, DoNotReference: true}).Reflect(answer)
	schema.Version = "" // Gemini does not list $schema among its keywords.
	return schema
}

// encode is for this package's own types, none of which can fail to encode.
func encode(value any) []byte {
	data, _ := json.Marshal(value)
	return data
}

// A model writes fields in this order, so a conclusion follows what it rests on.
type wireReview struct {
	Findings           []wireFinding     `json:"findings"`
	Dispositions       []wireDisposition `json:"priorFindingDispositions" jsonschema_description:"Earlier findings that no longer stand. [] if none."`
	MissingValidations []string          `json:"missingValidations" jsonschema_description:"Checks that matter and could not be made."`
	Verdict            string            `json:"verdict" jsonschema:"enum=looks-good,enum=needs-attention"`
	Confidence         int               `json:"confidence" jsonschema_description:"From 1 (lowest) to 5."`
	MergeStatus        string            `json:"mergeStatus" jsonschema:"enum=ready,enum=caution,enum=block"`
	Complete           bool              `json:"complete" jsonschema_description:"true only if you reviewed the whole change, and findings holds all that you found."`
}

type wireFinding struct {
	Path       string   `json:"path" jsonschema_description:"Relative to the repository's root. Empty if about no file."`
	Side       string   `json:"side" jsonschema:"enum=new,enum=old" jsonschema_description:"old only for deleted code."`
	Line       int      `json:"line" jsonschema_description:"The first faulty line on that side. 0 if about no line."`
	EndLine    int      `json:"end_line" jsonschema_description:"The last faulty line. 0 if about no line."`
	Title      string   `json:"title" jsonschema_description:"The problem in one line."`
	Body       string   `json:"body" jsonschema_description:"What goes wrong and when, with identifiers in backticks."`
	Suggestion string   `json:"suggestion" jsonschema_description:"How to fix it. May be empty. Code that replaces exactly the lines from line to end_line, indented as in the file, goes in a Markdown fence with the language suggestion."`
	RuleID     string   `json:"rule_id"`
	Severity   string   `json:"severity" jsonschema:"enum=blocker,enum=high,enum=medium,enum=low"`
	Repeats    string   `json:"repeats" jsonschema_description:"The fingerprint of the earlier open finding that this is a new report of. Empty if none."`
	ContextIDs []string `json:"context_ids" jsonschema_description:"IDs of the supplied context that this rests on. [] if none."`
}

type wireDisposition struct {
	PriorReviewKey string      `json:"priorReviewKey" jsonschema_description:"Copied from the earlier finding."`
	Fingerprint    string      `json:"fingerprint" jsonschema_description:"Copied from the earlier finding."`
	Evidence       []wireQuote `json:"evidence"`
	Explanation    string      `json:"explanation" jsonschema_description:"What the evidence shows, in a sentence."`
	Disposition    string      `json:"disposition" jsonschema:"enum=resolved,enum=false_positive,enum=no_longer_applicable"`
}

type wireQuote struct {
	Head  string `json:"headSha" jsonschema_description:"The head under review."`
	Path  string `json:"path" jsonschema_description:"Relative to the repository's root."`
	Quote string `json:"quote" jsonschema_description:"Code copied exactly from that file at that head."`
}
