// Package report reads findings and writes results, in the formats that
// reviewers, linters and CI systems speak.
//
// [ReadRun] reads run files, SARIF 2.1.0, reviewdog's rdjson and rdjsonl,
// Checkstyle, Code Climate, ESLint's JSON and compilers' lines of text. It tells
// them apart by their content, and never takes a failed review for one that found
// nothing. A [Reader] can be told the format.
//
// [WriteRun] writes a run file. [WriteIdentities], [WriteComparison],
// [WriteStability] and [WriteCheck] write results in a [Format]. Writers stream,
// and give the same bytes for the same result. Finding text stays text: it cannot
// drive a terminal, or mention anyone in Markdown.
//
// The formats are specified in docs/formats.md.
package report
