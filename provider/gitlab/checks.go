package gitlab

import (
	"context"
	"net/http"
	"slices"
	"strconv"

	gitlab "gitlab.com/gitlab-org/api/client-go/v3"

	"github.com/samefind/samefind/provider/internal/forgeapi"
	"github.com/samefind/samefind/thread"
)

var states = forgeapi.States{thread.Passed: "success", thread.Failed: "failed", thread.Errored: "failed"}

// A statusPlace is where a commit's status goes. With neither a ref nor a pipeline,
// GitLab answers 404 for a commit that is on no branch, or starts another pipeline.
type statusPlace struct {
	project, commit string
	ref             *string
	pipeline        *int64
}

// statusPlaces returns the places for a head's status, best first: the pipeline that the
// merge request shows, else its branch. Either may be in a fork that the token has no
// access to, and then there is only the merge request's ref in the target.
func (f *Forge) statusPlaces(ctx context.Context, head string) ([]statusPlace, error) {
	request, err := f.mergeRequest(ctx)
	if err != nil {
		return nil, err
	}
	best, project := statusPlace{commit: head, ref: &request.SourceBranch}, request.SourceProjectID
	if pipeline := request.HeadPipeline; pipeline != nil && head == request.SHA {
		current, err := f.isPipelineOf(ctx, pipeline, request)
		if err != nil {
			return nil, err
		}
		if current {
			best, project = statusPlace{commit: pipeline.SHA, ref: &pipeline.Ref, pipeline: &pipeline.ID}, pipeline.ProjectID
		}
	}
	if best.project = f.project; project == request.TargetProjectID {
		return []statusPlace{best}, nil
	}
	best.project = strconv.FormatInt(project, 10)
	ref := "refs/merge-requests/" + strconv.FormatInt(f.number, 10) + "/head"
	return []statusPlace{best, {project: f.project, commit: head, ref: &ref}}, nil
}

// isPipelineOf reports whether a pipeline is for a merge request's head or, with merged
// results, for a merge of it. Just after a push it may be neither.
func (f *Forge) isPipelineOf(ctx context.Context, pipeline *gitlab.Pipeline, request *gitlab.MergeRequest) (bool, error) {
	if pipeline.SHA == request.SHA {
		return true, nil
	}
	commit, err := forgeapi.Read(ctx, f.api, "read the pipeline's commit", func(ctx context.Context) (*gitlab.Commit, *gitlab.Response, error) {
		return f.client.Commits.GetCommit(f.project, pipeline.SHA, nil, once(ctx)...)
	})
	if forgeapi.HasStatus(err, http.StatusNotFound) {
		return false, nil
	}
	return commit != nil && slices.Contains(commit.ParentIDs, request.SHA), err
}

func (f *Forge) isClosedFork(place statusPlace, err error) bool {
	return place.project != f.project && forgeapi.HasStatus(err, http.StatusForbidden, http.StatusNotFound)
}

// Checks implements [provider.Forge].
func (f *Forge) Checks(ctx context.Context, head string) ([]thread.Check, error) {
	places, err := f.statusPlaces(ctx, head)
	if err != nil {
		return nil, err
	}
	var statuses []*gitlab.CommitStatus
	for _, place := range places {
		listed, err := list(ctx, f, "list the statuses", func(options ...gitlab.RequestOptionFunc) ([]*gitlab.CommitStatus, *gitlab.Response, error) {
			return f.client.Commits.GetCommitStatuses(place.project, place.commit, nil, options...)
		})
		if err != nil && !f.isClosedFork(place, err) {
			return nil, err
		}
		statuses = append(statuses, listed...)
	}
	var checks []thread.Check
	for _, status := range forgeapi.NewestFirst(statuses, func(s *gitlab.CommitStatus) int64 { return s.ID }) {
		checks = append(checks, states.Check(status.Name, status.Status, status.Description))
	}
	return forgeapi.FirstOfEachName(checks), nil
}

func (f *Forge) setCheck(ctx context.Context, head string, check thread.Check) error {
	places, err := f.statusPlaces(ctx, head)
	for _, place := range places {
		err = f.api.Write(ctx, "set a commit status", func(ctx context.Context) (any, *gitlab.Response, error) {
			return f.client.Commits.SetCommitStatus(place.project, place.commit, &gitlab.SetCommitStatusOptions{
				Name: &check.Name, State: gitlab.BuildStateValue(states[check.State]), Description: new(forgeapi.Describe(check)),
				Ref: place.ref, PipelineID: place.pipeline,
			}, once(ctx)...)
		})
		if !f.isClosedFork(place, err) {
			break
		}
	}
	return err
}
