package coverage_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/coverage"
)

func TestCoverage(t *testing.T) {
	covered := coverage.Of([]finding.Run{
		{Covered: []finding.Location{{Path: "whole.go"}, {Path: "a.go", Line: 30}, {Path: "a.go", Line: 12, EndLine: 13}}},
		{Covered: []finding.Location{{Path: "a.go", Line: 10, EndLine: 20}, {Path: "a.go", Line: 50, Side: finding.OldSide}}},
	})
	for at, want := range map[finding.Location]bool{
		{Path: "whole.go", Line: 7}:                     true,
		{Path: "a.go"}:                                  true,
		{Path: "a.go", Line: 9}:                         false,
		{Path: "a.go", Line: 5, EndLine: 10}:            true,
		{Path: "a.go", Line: 20}:                        true,
		{Path: "a.go", Line: 21, EndLine: 29}:           false,
		{Path: "a.go", Line: 30}:                        true,
		{Path: "a.go", Line: 50}:                        false,
		{Path: "a.go", Line: 50, Side: finding.OldSide}: true,
		{Path: "a.go", Line: 30, Side: finding.OldSide}: false,
		{Path: "b.go"}:                                  false,
		{}:                                              false,
	} {
		assert.Equal(t, want, covered.Covers(at), "%v, %v side", at, at.Side)
	}
	assert.True(t, coverage.Of([]finding.Run{{}}).Covers(finding.Location{}))
}
