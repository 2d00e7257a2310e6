package report

import (
	"github.com/samefind/samefind/internal/markdown"
	"github.com/samefind/samefind/internal/summary"
	"github.com/samefind/samefind/policy"
)

func checkMarkdown(out *output, result policy.Result) {
	gate := summary.Of(result)
	out.print("## samefind: ", string(gate.Verdict), "\n\n")
	for _, reason := range result.Incomplete {
		out.print("- **Incomplete:** ", markdown.Inline(reason), "\n")
	}
	for _, v := range result.Violations {
		out.print("- **", markdown.Code(v.Key), ":** ", markdown.Inline(v.Message), "\n")
	}
	out.print("- Findings: ", gate.Findings(), "\n")

	for _, g := range gate.Groups() {
		out.printf("\n### %s (%d)\n\n| Severity | Place | Finding | Rule |\n|---|---|---|---|\n", g.Heading, len(g.Rulings))
		for _, r := range g.Rulings {
			out.print("| ", r.Finding.Severity.String(), " | ", markdown.Code(place(r.Finding.Location)), " | ", markdown.Inline(r.Finding.Headline()))
			if remark := summary.Remark(r); remark != "" {
				out.print("<br>", markdown.Inline(remark))
			}
			out.print(" | ", markdown.Code(r.Record.Rule), " |\n")
		}
	}
	if summary.Carried(gate.Blocking) {
		out.print("\n", waysOut, "\n")
	}
	if len(result.AddedIgnores) > 0 {
		out.print("\n### Ignores that this change adds\n\n")
	}
	for _, ignore := range result.AddedIgnores {
		out.print("- ", markdown.Code(place(ignore.Location)), " ignores ", markdown.Inline(scope(ignore)+": "+ignore.Reason), "\n")
	}
	if len(result.Notices) > 0 {
		out.print("\n### Notices\n\n")
	}
	for _, notice := range result.Notices {
		out.print("- ")
		if notice.Path != "" {
			out.print(markdown.Code(place(notice.Location)), ": ")
		}
		out.print(markdown.Inline(notice.Message), "\n")
	}
}
