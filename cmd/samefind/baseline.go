package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"

	"github.com/samefind/samefind"
	"github.com/samefind/samefind/baseline"
	"github.com/samefind/samefind/internal/text"
	"github.com/samefind/samefind/policy"
	"github.com/samefind/samefind/report"
	"github.com/samefind/samefind/taxonomy"
)

type baselineCommand struct {
	gatedRuns
	Base    *string            `placeholder:"REV" help:"Follow the entries through the change since this revision."`
	Accept  bool               `help:"Add new findings to a baseline that exists. Without it, entries are only refreshed and pruned."`
	Rule    []taxonomy.Pattern `placeholder:"ID" help:"Accept the findings of these rules only."`
	Prune   bool               `help:"The runs are full ones: also remove a linter's unreported entries whose code is unchanged."`
	Reason  string             `placeholder:"TEXT" help:"Why the findings are accepted."`
	Expires baseline.Date      `placeholder:"DATE" help:"The last day on which they are, as in 2030-12-31."`
	formatFlag
	runFlags
	judgeFlags
}

func (c *baselineCommand) Run(ctx context.Context, con *console) error {
	w, err := openRepo(ctx, c.Repo)
	if err != nil {
		return err
	}
	defer w.Close()
	if err := c.setJudge(ctx, con, w); err != nil {
		return err
	}
	review, err := c.review(con, w)
	if err != nil {
		return err
	}
	scope := samefind.Scope{To: samefind.WorkTree}
	if c.Base != nil {
		tip, fork, err := w.base(ctx, *c.Base)
		if err != nil {
			return err
		}
		scope.Base = cmp.Or(fork, tip)
	}
	file, err := w.lockFile(ctx, filepath.Join(w.Root, samefind.BaselinePath))
	if err != nil {
		return err
	}
	defer file.unlock()

	update, err := w.Baseline(ctx, review, samefind.BaselineOptions{
		Scope:  scope,
		Accept: c.Accept,
		Rules:  c.Rule,
		Prune:  c.Prune,
		Terms:  baseline.Terms{Reason: c.Reason, Expires: c.Expires},
	})
	if errors.Is(err, policy.ErrIncomplete) {
		return fmt.Errorf("%s: %w", c.names(), err)
	} else if err != nil {
		return err
	}
	con.warn(update.JudgeFailure)
	if err := saveBaseline(file.name, update); err != nil {
		return err
	}
	for _, path := range update.Refused {
		fmt.Fprintf(con.stderr, "samefind: not accepted: git ignores %s, and a hash in the baseline would confirm a guess at its secret: "+
			"allow its path under paths.allow in %s\n", text.Terminal(path), samefind.PolicyPath)
	}
	return printUpdate(con.stdout, c.Format, update)
}

func printUpdate(w io.Writer, format report.Format, update samefind.BaselineUpdate) error {
	state := "unchanged"
	if update.Created {
		state = "created"
	} else if update.Changed() {
		state = "updated"
	}
	if format == report.JSON {
		keys := map[string]any{
			"baseline": state, "accepted": update.Accepted, "pruned": update.Pruned, "pending": update.Pending, "total": len(update.Baseline.Entries),
			"refreshed": update.Refreshed, "stale": update.Stale,
		}
		if update.JudgeFailure != "" {
			keys["judge_failure"] = update.JudgeFailure
		}
		return printJSON(w, keys)
	}
	summary := fmt.Sprintf("%s %s: %d accepted, %d pruned, %d in all\n",
		samefind.BaselinePath, state, update.Accepted, update.Pruned, len(update.Baseline.Entries))
	if update.Refreshed > 0 {
		summary += fmt.Sprintf("%d refreshed\n", update.Refreshed)
	}
	if update.Stale > 0 {
		summary += fmt.Sprintf("%d not reported, but kept since their code is unchanged: if the run is a full one, add --prune\n", update.Stale)
	}
	if update.Pending > 0 {
		summary += fmt.Sprintf("%d more to accept: run this again with --accept\n", update.Pending)
	}
	_, err := io.WriteString(w, summary)
	return err
}

func saveBaseline(name string, update samefind.BaselineUpdate) error {
	if !update.Changed() {
		return nil
	}
	data, err := update.Baseline.Encode()
	if err != nil {
		return err
	}
	if err := replaceFile(name, data); err != nil || !update.Created {
		return err
	}
	name = filepath.Join(filepath.Dir(name), ".gitattributes")
	if exists(name) {
		return nil
	}
	return replaceFile(name, []byte(baseline.GitAttributes))
}
