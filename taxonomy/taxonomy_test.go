package taxonomy_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/samefind/samefind/taxonomy"
)

func ExampleTaxonomy_Resolve() {
	for _, label := range []string{"SQL Injection", "CWE-798", "vibes"} {
		fmt.Println(taxonomy.Default().Resolve(label))
	}
	// Output:
	// sec.injection
	// sec.hardcoded-secret
	// general.other
}

func TestEveryNameOfARuleResolvesToIt(t *testing.T) {
	var list *taxonomy.Taxonomy
	require.Len(t, list.Rules(), 30)
	for _, rule := range list.Rules() {
		labels := append([]string{rule.ID}, rule.Aliases...)
		for _, number := range rule.CWE {
			labels = append(labels, fmt.Sprint("CWE-", number))
		}
		for _, label := range labels {
			assert.Equal(t, rule.ID, list.Resolve(label), label)
		}
	}
}

func TestResolve(t *testing.T) {
	for _, c := range []struct{ label, want, reason string }{
		{"", taxonomy.Other, "no label is no failure"},
		{"SEC.Injection", "sec.injection", "letter case"},
		{"external/cwe/cwe-089", "sec.injection", "a padded CWE number"},
		{"CWE79", "sec.xss", "a CWE number with no dash"},
		{"CWE-99999", taxonomy.Other, "an unknown CWE number"},
		{"HardcodedCredentials", taxonomy.Secret, "camel case and a plural"},
		{"SQLi", "sec.injection", "an acronym with a small letter"},
		{"ReDoS", "sec.denial-of-service", "an acronym of mixed case"},
		{"web.injection.xss", "sec.xss", "the last part is the most particular"},
		{"html-injection", "sec.xss", "the longer phrase wins"},
		{"traceback", taxonomy.Other, "an alias is a whole word"},
	} {
		assert.Equal(t, c.want, taxonomy.Default().Resolve(c.label), c.reason)
	}
}

func TestOwnList(t *testing.T) {
	list, err := taxonomy.New([]taxonomy.Rule{{ID: "a11y.contrast", Aliases: []string{"low contrast"}}})
	require.NoError(t, err)
	assert.Equal(t, "a11y.contrast", list.Resolve("Low-Contrast text"))
	assert.Equal(t, taxonomy.Other, list.Resolve("sql-injection"))
	assert.Equal(t, taxonomy.Other, list.Rules()[1].ID)

	_, err = taxonomy.New([]taxonomy.Rule{{ID: "Contrast"}})
	require.ErrorContains(t, err, "category.name")
	_, err = taxonomy.New([]taxonomy.Rule{{ID: "a.b"}, {ID: "a.b"}})
	require.ErrorContains(t, err, "twice")
}

func TestPatterns(t *testing.T) {
	assert.True(t, taxonomy.Pattern("Sec.*").Match("sec.xss"))
	assert.False(t, taxonomy.Pattern("sec.*").Match("security.xss"))
	for _, good := range []taxonomy.Pattern{"sec.*", "test.flaky", "E501", "@typescript-eslint/no-shadow"} {
		require.NoError(t, taxonomy.Default().Check(good))
	}
	for _, bad := range []taxonomy.Pattern{"sec.injecton", "sec", "", "*", "sec.inj*"} {
		require.Error(t, taxonomy.Default().Check(bad), bad)
	}
}
