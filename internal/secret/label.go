package secret

import (
	"slices"
	"strings"

	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/taxonomy"
)

// Labels says of each finding of a run whether it is labelled a secret.
func Labels(run finding.Run) []bool {
	type label struct{ rule, category string }
	known, labelled := map[label]bool{}, make([]bool, len(run.Findings))
	for i := range run.Findings {
		f := &run.Findings[i]
		l := label{f.RuleID, f.Category}
		var ok bool
		if labelled[i], ok = known[l]; !ok {
			labelled[i] = isLabelled(run.Producer, f)
			known[l] = labelled[i]
		}
	}
	return labelled
}

// isLabelled reports whether a finding's rule or category, or the name of its producer,
// says that it is about a secret that is written down. Its wording plays no part.
func isLabelled(producer string, f *finding.Finding) bool {
	// Bandit's, Ruff's, gosec's and Sonar's rules, whose IDs are only numbers.
	switch f.RuleID[strings.LastIndexByte(f.RuleID, ':')+1:] {
	case "B105", "B106", "B107", "S105", "S106", "S107", "G101", "S2068", "S6418", "S6437":
		return true
	}
	label := f.RuleID + " " + f.Category
	if taxonomy.Default().Resolve(label) == taxonomy.Secret {
		return true
	}
	letters := strings.ToLower(strings.Join(slices.Collect(parts(label)), ""))
	if strings.Contains(letters, "hardcoded") && strongestIn(label) > none {
		return true
	}
	// These scanners name a rule after a vendor, and report nothing but secrets.
	return slices.ContainsFunc([]string{"secret", "leaks", "trufflehog", "ggshield", "gitguardian"}, func(name string) bool {
		return strings.Contains(strings.ToLower(producer), name)
	})
}
