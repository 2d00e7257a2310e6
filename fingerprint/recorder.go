package fingerprint

import (
	"cmp"
	"strings"
	"sync"

	"golang.org/x/text/unicode/norm"

	"github.com/samefind/samefind/code"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/fnv"
	"github.com/samefind/samefind/internal/lex"
	"github.com/samefind/samefind/internal/parallel"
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
	labels, claims := rc.survey(run)
	readers := sync.Pool{New: func() any { return &reader{Recorder: rc, tokens: map[string]string{}} }}
	records := make([]Record, len(run.Findings))
	parallel.Each(len(records), func(i int) {
		f, r := &run.Findings[i], &records[i]
		kind := labels[label{f.RuleID, f.Category}]
		*r = Record{Location: f.Location, Rule: kind.rule, Severity: f.Severity, Deterministic: run.Deterministic}
		title, body := norm.NFKC.String(f.Title), norm.NFKC.String(f.Body)
		r.Secret = kind.secret || mentionsSecret(title) || mentionsSecret(body)

		tree := c.After
		if f.Side == finding.OldSide {
			tree = c.Before
		}
		r.Code, r.Symbol = tree.Sketch(f.Location)

		r.Text = Wording{class: kind.class, security: kind.security}
		r.Text.text, r.Text.gist = hashText(title, body, r.Symbol)
		// A fingerprint that several findings share is no ID.
		if claims[f.Fingerprint] == 1 {
			r.Text.claim = fnv.Sum(f.Fingerprint)
		}
		if run.Deterministic {
			return
		}
		if reader, ok := readers.Get().(*reader); ok {
			r.Text.words, r.Text.passages = reader.read(title, body, kind.words)
			readers.Put(reader)
		}
	})
	return records
}

type label struct{ rule, category string }

// A meaning is what a label says about its findings.
type meaning struct {
	rule             string
	words            string
	class            uint32
	security, secret bool
}

// survey reads each distinct label of a run once, and counts each fingerprint.
func (rc Recorder) survey(run finding.Run) (labels map[label]meaning, claims map[string]int) {
	labels, claims = map[label]meaning{}, map[string]int{}
	for i := range run.Findings {
		f := &run.Findings[i]
		if f.Fingerprint != "" {
			claims[f.Fingerprint]++
		}
		if l := (label{f.RuleID, f.Category}); labels[l] == (meaning{}) {
			labels[l] = rc.meaning(l, run.Deterministic)
		}
	}
	return labels, claims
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
	m.secret = m.rule == taxonomy.Secret || taxonomy.Default().Resolve(raw) == taxonomy.Secret || mentionsSecret(raw)
	if deterministic {
		m.rule = cmp.Or(l.rule, l.category, taxonomy.Other)
	}
	return m
}

// hashText hashes the words and signs of a finding. The gist leaves out what
// changes while the problem stays: counts, line numbers, its symbol's name, and
// what a formatter does to quoted code.
func hashText(title, body, symbol string) (text, gist uint32) {
	whole, lasting := fnv.Start, fnv.Start
	for _, s := range [...]string{title, body} {
		for at := 0; at < len(s); {
			end := at + 1
			for lex.IsWord(s[at]) && end < len(s) && lex.IsWord(s[end]) {
				end++
			}
			if piece := s[at:end]; piece[0] > ' ' {
				hash := fnv.Sum(piece)
				if whole = whole.Mix(hash); !isCount(s, at) && strings.IndexByte(`'",()`, piece[0]) < 0 && !isPartOf(symbol, piece) {
					lasting = lasting.Mix(hash)
				}
			}
			at = end
		}
	}
	return whole.Sum(), lasting.Sum()
}

// isCount reports whether s[at] starts a number that is no part of an ID like CVE-2021-1.
func isCount(s string, at int) bool { return s[at]-'0' < 10 && (at == 0 || s[at-1] != '-') }

func isPartOf(symbol, name string) bool {
	for part := range strings.SplitSeq(symbol, ".") {
		if part == name {
			return true
		}
	}
	return false
}
