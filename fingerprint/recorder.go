package fingerprint

import (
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
	r := &recording{run: run, code: c, masked: run.Findings, labelled: secret.Labels(run)}
	r.meanings, r.producerIDs = rc.survey(run)
	r.readers.New = func() any { return wording.NewReader(rc.Aliases) }
	if !run.Deterministic { // A linter's record holds no words.
		r.masked, _ = secret.Findings([]finding.Run{run}, opaque.Change(c).Secrets)
	}
	records := make([]Record, len(run.Findings))
	parallel.Each(len(records), func(i int) { r.record(&records[i], i) })
	return records
}

// A recording holds what the records of one run share.
type recording struct {
	run         finding.Run
	code        code.Change
	meanings    map[label]meaning
	producerIDs map[string]int // how many findings have each
	readers     sync.Pool
	// By position: the finding without its secrets, and whether its labels say that it is about one.
	masked   []finding.Finding
	labelled []bool
}

// record makes the record of the finding at a position.
func (rec *recording) record(r *Record, at int) {
	f := &rec.run.Findings[at]
	kind := rec.meanings[label{f.RuleID, f.Category}]
	*r = Record{Location: f.Location, Rule: kind.rule, Severity: f.Severity, Deterministic: rec.run.Deterministic}
	symbol := rec.readCode(r, at)

	evidence := opaque.Open(&r.Evidence)
	text := &evidence.Text
	text.Class, text.Security = kind.class, kind.security
	// These two take in a secret too: without code, nothing else tells it from another.
	title, body := normalText(f)
	text.Text, text.Gist = wording.HashText(title, body, symbol)
	if rec.producerIDs[f.ProducerID] == 1 { // An ID that several findings share identifies none.
		text.ProducerID = fnv.Sum(f.ProducerID)
	}
	if r.Deterministic {
		if !r.Secret { // any change to what is said of a secret may be another secret
			evidence.Message = wording.ReadMessage(f, r.Symbol)
		}
		evidence.Message = evidence.Message.From(&rec.run)
		return
	}
	if rec.quotesSecret(at) {
		title, body = normalText(&rec.masked[at])
	}
	if reader, ok := rec.readers.Get().(*wording.Reader); ok {
		reader.Read(text, title, body, kind.words)
		rec.readers.Put(reader)
	}
}

// readCode notes what the code shows of a finding, and whether it is about a secret. It
// returns the name of its symbol, in which the record has any secret masked.
func (rec *recording) readCode(r *Record, at int) (symbol string) {
	seen, tree := rec.run.Findings[at], opaque.Tree(rec.code.After)
	if seen.Side == finding.OldSide {
		tree = opaque.Tree(rec.code.Before)
	}
	tree, seen.Location = tree.Evidence(seen.Location, seen.Snippet)
	sketch, symbol := tree.Sketch(seen.Location)
	evidence, secrets := opaque.Open(&r.Evidence), tree.Secrets(r.Path)
	evidence.SetCode(sketch)
	r.Symbol = secrets.Symbol(symbol, seen.Location, rec.labelled[at])
	if r.Secret = rec.labelled[at] || rec.quotesSecret(at) || secrets.IsSubjectOf(&seen); r.Secret {
		evidence.Values = secrets.Digest(seen.Location, r.Deterministic)
	}
	return symbol
}

func (rec *recording) quotesSecret(at int) bool {
	f, masked := &rec.run.Findings[at], &rec.masked[at]
	return masked.Title != f.Title || masked.Body != f.Body
}

func normalText(f *finding.Finding) (title, body string) {
	return norm.NFKC.String(f.Title), norm.NFKC.String(f.Body)
}
