package fingerprint

import (
	"cmp"
	"strings"

	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/fnv"
	"github.com/samefind/samefind/taxonomy"
)

const securityRules taxonomy.Pattern = "sec.*"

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
