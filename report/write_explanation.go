package report

import (
	"fmt"

	"github.com/samefind/samefind/evolution"
)

// explanationText shows the candidates of an entry, and what each clue added.
func explanationText(out *output, e evolution.Entry) {
	out.line("Why ", e.ID, " is ", string(e.Status), ": ", fmt.Sprint(e.Finding.Location), " ", e.Title)
	for _, c := range e.Candidates {
		verdict := "no match"
		if c.ID == e.ID {
			verdict = "match"
		}
		out.line(fmt.Sprintf("  %.2f, %s: ", c.Score, verdict), c.Location.String(), " ", c.Title)
		if len(c.Weights) == 0 {
			out.line("    the same text, rule and code")
		}
		for _, w := range c.Weights {
			out.line(fmt.Sprintf("    %+6.2f ", w.Adds), w.Clue)
		}
	}
	out.line()
}
