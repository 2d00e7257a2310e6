// Package review asks a [provider.Model] to review a change, and reads its
// answer as findings.
//
// [Ask] does it all. A host with its own client takes [Request.Prompt] and
// [Request.Read]. One with its own prompt too takes the parts: [Schema],
// [TaxonomyBlock], [OpenBlock], [DiffBlock] and [Quote].
//
// A review that failed is never a review with no findings. A refusal, a cut-off
// answer and text that cannot be read all give an incomplete run, which passes
// no gate and resolves nothing.
//
// [Judge] has a model settle what the matcher leaves in doubt.
package review
