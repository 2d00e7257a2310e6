package fingerprint

import (
	"cmp"
	"strings"
	"sync"

	"golang.org/x/text/unicode/norm"

	"github.com/samefind/samefind/code"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/fnv"
	"github.com/samefind/samefind/internal/opaque"
	"github.com/samefind/samefind/internal/parallel"
	"github.com/samefind/samefind/internal/secret"
	"github.com/samefind/samefind/internal/wording"
	"github.com/samefind/samefind/taxonomy"
)

const securityRules taxonomy.Pattern = "sec.*"

// A Recorder makes records. The zero value uses the built-in taxonomy and
// aliases. Records that are to be matched must come from equal recorders.
type Recorder struct {
	Taxonomy *taxonomy.Taxonomy
	// Aliases maps a word to the one that it stands for, both in lower case. They
	// come before the built-in ones.
	Aliases map[string]string
}

// Records returns a record for each finding of a run, whose paths must be clean.
// The reviewed code is c.After, and c.Before for findings on the old side of a
// diff. Without code, the records hold less evidence.
func (rc Recorder) Records(run finding.Run, c code.Change) []Record {
	labels, producerIDs := rc.survey(run)
	readers := sync.Pool{New: func() any { return wording.NewReader(rc.Aliases) }}
	secrets, labelled := opaque.Change(c).Secrets, secret.Labels(run)
	masked := run.Findings
	if !run.Deterministic { // A linter's record holds no words.
		masked, _ = secret.Findings([]finding.Run{run}, secrets)
	}
	records := make([]Record, len(run.Findings))
	parallel.Each(len(records), func(i int) {
		f, r := &run.Findings[i], &records[i]
		kind := labels[label{f.RuleID, f.Category}]
		*r = Record{Location: f.Location, Rule: kind.rule, Severity: f.Severity, Deterministic: run.Deterministic}
		title, body := norm.NFKC.String(f.Title), norm.NFKC.String(f.Body)

		tree := c.After
		if f.Side == finding.OldSide {
			tree = c.Before
		}
		evidence := opaque.Open(&r.Evidence)
		seenIn, seenAt := opaque.Tree(tree).Evidence(f.Location, f.Snippet)
		seen := *f
		seen.Location = seenAt
		sketch, symbol := seenIn.Sketch(seenAt)
		evidence.SetCode(sketch)
		r.Symbol = symbol

		text := &evidence.Text
		text.Class, text.Security = kind.class, kind.security
		// These two take in a secret too: without code, nothing else tells it from another.
		text.Text, text.Gist = wording.HashText(title, body, r.Symbol)

		file, quoted := seenIn.Secrets(f.Path), masked[i].Title != f.Title || masked[i].Body != f.Body
		r.Symbol = file.Symbol(r.Symbol, seenAt, labelled[i])
		if r.Secret = labelled[i] || quoted || file.IsSubjectOf(&seen); r.Secret {
			evidence.Values = file.Digest(seenAt, run.Deterministic)
		}
		if quoted {
			title, body = norm.NFKC.String(masked[i].Title), norm.NFKC.String(masked[i].Body)
		}
		// An ID that several findings share identifies none.
		if producerIDs[f.ProducerID] == 1 {
			text.ProducerID = fnv.Sum(f.ProducerID)
		}
		if run.Deterministic {
			if !r.Secret { // any change to what is said of a secret may be another secret
				evidence.Message = wording.ReadMessage(f, r.Symbol)
			}
			evidence.Message = evidence.Message.From(&run)
			return
		}
		if reader, ok := readers.Get().(*wording.Reader); ok {
			reader.Read(text, title, body, kind.words)
			readers.Put(reader)
		}
	})
	return records
}

type label struct{ rule, category string }

// A meaning is what a label says about its findings.
type meaning struct {
	rule     string
	words    string
	class    uint32
	security bool
}

// survey reads each distinct label of a run once, and counts each of the producer's IDs.
func (rc Recorder) survey(run finding.Run) (labels map[label]meaning, producerIDs map[string]int) {
	labels, producerIDs = map[label]meaning{}, map[string]int{}
	for i := range run.Findings {
		f := &run.Findings[i]
		if f.ProducerID != "" {
			producerIDs[f.ProducerID]++
		}
		if l := (label{f.RuleID, f.Category}); labels[l] == (meaning{}) {
			labels[l] = rc.meaning(l, run.Deterministic)
		}
	}
	return labels, producerIDs
}

func (rc Recorder) meaning(l label, deterministic bool) meaning {
	m := meaning{rule: rc.Taxonomy.Resolve(l.rule)}
	if m.rule == taxonomy.Other {
		m.rule = rc.Taxonomy.Resolve(l.category)
	}
	if m.rule != taxonomy.Other {
		m.class = fnv.Sum(m.rule)
	}
	raw := l.rule + " " + l.category
	if l.rule != taxonomy.Other {
		m.words = raw
	}
	lower := strings.ToLower(raw)
	m.security = securityRules.Match(m.rule) || securityRules.Match(l.rule) || strings.Contains(lower, "security") || strings.Contains(lower, "vulnerab")
	if deterministic {
		m.rule = cmp.Or(l.rule, l.category, taxonomy.Other)
	}
	return m
}
