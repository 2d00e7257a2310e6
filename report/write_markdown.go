package report

import (
	"github.com/samefind/samefind/internal/markdown"
	"github.com/samefind/samefind/policy"
)

func checkMarkdown(out *output, result policy.Result) {
	out.print("## samefind: ", verdict(result), "\n\n")
	for _, reason := range result.Incomplete {
		out.print("- **Incomplete:** ", markdown.Inline(reason), "\n")
	}
	for _, v := range result.Violations {
		out.print("- **", markdown.Code(v.Key), ":** ", markdown.Inline(v.Message), "\n")
	}
	out.print("- Findings: ", stateCounts(result), "\n")

	for _, g := range groupsOf(result) {
		out.printf("\n### %s (%d)\n\n| Severity | Place | Finding | Rule |\n|---|---|---|---|\n", g.heading, len(g.rulings))
		for _, r := range g.rulings {
			out.print("| ", r.Finding.Severity.String(), " | ", markdown.Code(place(r.Finding.Location)), " | ", markdown.Inline(r.Finding.Headline()))
			if remark := remark(r); remark != "" {
				out.print("<br>", markdown.Inline(remark))
			}
			out.print(" | ", markdown.Code(r.Record.Rule), " |\n")
		}
	}
	if blocksOnCarried(result) {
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
