package report

import (
	"github.com/samefind/samefind/internal/markdown"
	"github.com/samefind/samefind/internal/summary"
	"github.com/samefind/samefind/internal/wording"
	"github.com/samefind/samefind/policy"
)

func checkMarkdown(out *output, result policy.Result) {
	gate := summary.Of(result)
	out.print("## samefind: ", string(gate.Verdict), "\n\n")
	for _, reason := range result.Incomplete {
		out.line("- **Incomplete:** ", markdown.Inline(reason))
	}
	for _, v := range result.Violations {
		out.line("- **", markdown.Code(v.Key), ":** ", markdown.Inline(v.Message))
	}
	out.line("- Findings: ", gate.Findings())

	for _, g := range gate.Groups() {
		out.printf("\n### %s (%d)\n\n| Severity | Place | Finding | Rule |\n|---|---|---|---|\n", g.Heading, len(g.Rulings))
		for _, r := range g.Rulings {
			title := markdown.Inline(wording.Headline(r.Finding))
			if remark := summary.Remark(r); remark != "" {
				title += "<br>" + markdown.Inline(remark)
			}
			out.line("| ", r.Finding.Severity.String(), " | ", markdown.Code(placeText(r.Finding.Location)), " | ", title, " | ", markdown.Code(r.Record.Rule), " |")
		}
	}
	if summary.Carried(gate.Blocking) {
		out.print("\n", waysOut, "\n")
	}
	if len(result.AddedIgnores) > 0 {
		out.print("\n### Ignores that this change adds\n\n")
	}
	for _, ignore := range result.AddedIgnores {
		out.line("- ", markdown.Code(placeText(ignore.Location)), " ignores ", markdown.Inline(scope(ignore)+": "+ignore.Reason))
	}
	if len(result.Notices) > 0 {
		out.print("\n### Notices\n\n")
	}
	for _, notice := range result.Notices {
		at := ""
		if notice.Path != "" {
			at = markdown.Code(placeText(notice.Location)) + ": "
		}
		out.line("- ", at, markdown.Inline(notice.Message))
	}
}
