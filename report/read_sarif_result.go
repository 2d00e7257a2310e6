package report

import (
	"cmp"
	"slices"
	"strings"

	"github.com/samefind/samefind/finding"
)

// references are the parts of a result that point into the rest of its run.
type references struct {
	file      *artifact // which neighbours share
	template  *message  // nil for a message that is plain text
	score     float64   // its own security-severity
	rule      ordinal
	extension ordinal
	offset    int32 // of the result in the file
	graded    bool  // the result's own severity goes before its rule's
}

// An ordinal is a SARIF index plus one, so that zero means none.
type ordinal int32

func readIndex(in *input) ordinal { return ordinal(in.Int() + 1) }

// readResult adds a result unless it reports no present problem.
func readResult(in *input) {
	var (
		f       finding.Finding
		refs    = references{offset: int32(in.Offset())}
		file    artifact
		bag     properties
		kind    string
		partial string
		gone    bool
	)
	for o := in.Object(); o.Next(); {
		switch {
		case o.Is("ruleId"):
			f.RuleID = in.Label()
		case o.Is("ruleIndex"):
			refs.rule = readIndex(in)
		case o.Is("rule"):
			f.RuleID = cmp.Or(f.RuleID, refs.readRule(in))
		case o.Is("message"):
			m := readMessage(in)
			if f.Title = m.text; m.id != "" || m.arguments != nil {
				refs.template = new(m)
			}
		case o.Is("locations"):
			at := readLocations(in)
			f.Location, f.Snippet, file = at.Location, at.snippet, at.file
		case o.Is("level"):
			f.Severity = finding.ParseSeverity(in.Label())
			refs.graded = f.Severity == finding.Unknown // and stays so, which gates as high
		case o.Is("kind"):
			kind = strings.ToLower(in.Label())
		case o.Is("baselineState"):
			gone = strings.EqualFold(in.Label(), "absent") || gone
		case o.Is("suppressions"):
			gone = readSuppressed(in) || gone
		case o.Is("fingerprints"):
			f.ProducerID = readFingerprint(in)
		case o.Is("partialFingerprints"):
			partial = readFingerprint(in)
		case o.Is("properties"):
			bag = readProperties(in)
		}
	}
	if gone || kind == "pass" || kind == "notapplicable" {
		return
	}
	switch {
	case bag.graded:
		f.Severity, refs.graded = bag.severity, true
	case f.Severity == finding.Unknown && !refs.graded && (kind == "informational" || kind == "review" || kind == "open"):
		f.Severity, refs.graded = finding.Info, true
	}
	f.Category, f.ProducerID = bag.category, cmp.Or(f.ProducerID, partial)
	if n := len(in.references); n > 0 && *in.references[n-1].file == file {
		refs.file = in.references[n-1].file
	} else {
		refs.file = new(file)
	}
	refs.score = bag.score
	in.add(f, int(refs.offset))
	in.references = append(slices.Grow(in.references, cap(in.findings)-len(in.references)), refs)
}

// readRule reads a reference to a rule, and returns the ID in it.
func (refs *references) readRule(in *input) (id string) {
	for o := in.Object(); o.Next(); {
		switch {
		case o.Is("id"):
			id = in.Label()
		case o.Is("index"):
			refs.rule = readIndex(in)
		case o.Is("toolComponent"):
			for o := in.Object(); o.Next(); {
				if o.Is("index") {
					refs.extension = readIndex(in)
				}
			}
		}
	}
	return id
}

// readSuppressed reports whether a result has suppressions, none of them
// rejected or under review.
func readSuppressed(in *input) bool {
	some, all := false, true
	in.List(func() {
		status := readLabelAt(in, "status")
		some, all = true, all && (status == "" || strings.EqualFold(status, "accepted"))
	})
	return some && all
}

// readFingerprint picks one of a result's fingerprints, whatever their order.
func readFingerprint(in *input) (fingerprint string) {
	var first string
	for o := in.Object(); o.Next(); {
		if name := o.Name(); in.Kind() == '"' && (first == "" || name < first) {
			first, fingerprint = name, in.Text()
		}
	}
	return fingerprint
}
