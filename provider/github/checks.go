package github

import (
	"context"
	"errors"

	"github.com/google/go-github/v93/github"

	"github.com/samefind/samefind/provider"
	"github.com/samefind/samefind/provider/internal/forgeapi"
	"github.com/samefind/samefind/thread"
)

var (
	conclusions = forgeapi.States{thread.Passed: "success", thread.Failed: "failure", thread.Errored: "failure"}
	states      = forgeapi.States{thread.Passed: "success", thread.Failed: "failure", thread.Errored: "error"}
)

// Checks implements [provider.Forge]. A token needs to see only one of check runs
// and statuses, since it cannot have set what it cannot see.
func (f *Forge) Checks(ctx context.Context, head string) ([]thread.Check, error) {
	runs, noRuns := list(ctx, f, "list the check runs", func(ctx context.Context, page github.ListOptions) ([]*github.CheckRun, *github.Response, error) {
		results, resp, err := f.client.Checks.ListCheckRunsForRef(ctx, f.owner, f.repo, head, &github.ListCheckRunsOptions{ListOptions: page})
		return results.GetCheckRuns(), resp, err
	})
	if noRuns != nil && !errors.Is(noRuns, provider.ErrNotPermitted) {
		return nil, noRuns
	}
	statuses, err := list(ctx, f, "list the statuses", func(ctx context.Context, page github.ListOptions) ([]*github.RepoStatus, *github.Response, error) {
		return f.client.Repositories.ListStatuses(ctx, f.owner, f.repo, head, &page)
	})
	if err != nil && (noRuns != nil || !errors.Is(err, provider.ErrNotPermitted)) {
		return nil, err
	}

	var checks []thread.Check
	for _, run := range forgeapi.NewestFirst(runs, (*github.CheckRun).GetID) {
		checks = append(checks, thread.Check{
			Name: run.GetName(), ExternalID: run.GetExternalID(), State: conclusions.Read(run.GetConclusion()), Title: run.GetOutput().GetTitle(),
		})
	}
	for _, status := range forgeapi.NewestFirst(statuses, (*github.RepoStatus).GetID) {
		checks = append(checks, states.Check(status.GetContext(), status.GetState(), status.GetDescription()))
	}
	return forgeapi.FirstOfEachName(checks), nil
}

// setCheck creates a check run, which only an app may do, or else a commit status.
func (f *Forge) setCheck(ctx context.Context, head string, check thread.Check) error {
	err := f.api.Write(ctx, "create a check run", func(ctx context.Context) (any, *github.Response, error) {
		return f.client.Checks.CreateCheckRun(ctx, f.owner, f.repo, github.CreateCheckRunOptions{
			Name: check.Name, HeadSHA: head, ExternalID: &check.ExternalID,
			Status: new("completed"), Conclusion: new(conclusions[check.State]),
			Output: &github.CheckRunOutput{Title: &check.Title, Summary: &check.Title},
		})
	})
	if !errors.Is(err, provider.ErrNotPermitted) {
		return err
	}
	return f.api.Write(ctx, "set a commit status", func(ctx context.Context) (any, *github.Response, error) {
		return f.client.Repositories.CreateStatus(ctx, f.owner, f.repo, head, github.RepoStatus{
			Context: &check.Name, State: new(states[check.State]), Description: new(forgeapi.Describe(check)),
		})
	})
}
