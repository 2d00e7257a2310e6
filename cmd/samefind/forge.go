package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/samefind/samefind/provider"
	"github.com/samefind/samefind/provider/gitea"
	"github.com/samefind/samefind/provider/github"
	"github.com/samefind/samefind/provider/gitlab"
)

// pullRequestFlags name a pull request. In CI the job's environment gives the defaults.
type pullRequestFlags struct {
	Forge   string `placeholder:"KIND" help:"github, gitlab or gitea (also for Forgejo). The token is read from SAMEFIND_TOKEN."`
	URL     string `placeholder:"URL" help:"The forge's address, such as https://github.com."`
	Project string `placeholder:"OWNER/NAME" help:"The repository on the forge."`
	PR      int    `placeholder:"N" help:"The number of the pull request."`
	Repo    string `placeholder:"DIR" help:"A clone to read code from. What it lacks is read from the forge."`
}

// open returns the pull request and, if it is that of the CI job, the commit that
// the job is about.
func (f pullRequestFlags) open(con *console) (forge provider.Forge, head string, err error) {
	if f, head, err = f.withDefaults(con); err != nil {
		return nil, "", err
	}
	token := con.getenv("SAMEFIND_TOKEN")
	var missing []error
	for _, need := range []struct {
		given bool
		mend  string
	}{
		{f.Forge != "", "no forge: give --forge github, gitlab or gitea"},
		{f.URL != "", "no address: give --url"},
		{f.Project != "", "no project: give --project OWNER/NAME"},
		{f.PR != 0, "no pull request: give --pr, or run in a CI job that a pull request started"},
		{token != "", "no token: set SAMEFIND_TOKEN"},
	} {
		if !need.given {
			missing = append(missing, errors.New(need.mend))
		}
	}
	if len(missing) > 0 {
		return nil, "", errors.Join(missing...)
	}
	switch f.Forge {
	case "github":
		forge, err = github.Open(f.URL, token, f.Project, f.PR)
	case "gitlab":
		forge, err = gitlab.Open(f.URL, token, f.Project, f.PR)
	case "gitea":
		forge, err = gitea.Open(f.URL, token, f.Project, f.PR)
	default:
		err = fmt.Errorf("--forge %q is unknown: give github, gitlab or gitea", f.Forge)
	}
	return forge, head, err
}

// workspace opens the clone. Unless one was named, the forge can do without it, as
// on a machine that has no git.
func (f pullRequestFlags) workspace(ctx context.Context) (*workspace, error) {
	w, err := openRepo(ctx, f.Repo)
	if err != nil && f.Repo == "" {
		return openIf(ctx, false, "")
	}
	return w, err
}

// withDefaults fills in what the flags leave out. Once a flag departs from the CI
// job, the job says nothing of what follows it: a token for another forge must not
// go to the job's address, nor a review to the job's number in another project.
func (f pullRequestFlags) withDefaults(con *console) (_ pullRequestFlags, head string, err error) {
	job, head, err := ciJob(con)
	f.Forge = strings.ToLower(f.Forge)
	if f.Forge != "" && f.Forge != job.Forge || f.URL != "" && strings.TrimRight(f.URL, "/") != job.URL {
		return f, "", nil
	}
	f.Forge, f.URL, f.Project = job.Forge, job.URL, cmp.Or(f.Project, job.Project)
	if !strings.EqualFold(f.Project, job.Project) {
		return f, "", nil
	}
	if f.PR = cmp.Or(f.PR, job.PR); f.PR != job.PR {
		return f, "", nil
	}
	return f, head, err
}

// ciJob returns the pull request that a CI job runs for, as far as it says.
func ciJob(con *console) (job pullRequestFlags, head string, err error) {
	env := con.getenv
	switch {
	case env("GITLAB_CI") == "true":
		job = pullRequestFlags{Forge: "gitlab", URL: env("CI_SERVER_URL"), Project: cmp.Or(env("CI_MERGE_REQUEST_PROJECT_PATH"), env("CI_PROJECT_PATH"))}
		if job.PR, _ = strconv.Atoi(env("CI_MERGE_REQUEST_IID")); job.PR != 0 {
			// In a merged-results pipeline, CI_COMMIT_SHA is a merge made for the job.
			head = cmp.Or(env("CI_MERGE_REQUEST_SOURCE_BRANCH_SHA"), env("CI_COMMIT_SHA"))
		}
	case env("GITHUB_ACTIONS") == "true":
		job = pullRequestFlags{Forge: "github", URL: env("GITHUB_SERVER_URL"), Project: env("GITHUB_REPOSITORY")}
		if env("GITEA_ACTIONS") == "true" || env("FORGEJO_ACTIONS") == "true" {
			job.Forge = "gitea"
		}
		if number, ok := strings.CutPrefix(env("GITHUB_REF"), "refs/pull/"); ok {
			number, _, _ = strings.Cut(number, "/")
			job.PR, _ = strconv.Atoi(number)
		}
		if path := env("GITHUB_EVENT_PATH"); path != "" {
			var event actionsEvent
			event, err = parseFile(con, path, parseActionsEvent)
			job.PR, head = cmp.Or(event.PullRequest.Number, job.PR), event.PullRequest.Head.SHA
		}
	}
	job.URL = strings.TrimRight(job.URL, "/")
	return job, head, err
}

// An actionsEvent is the part of a workflow's event that names a pull request.
type actionsEvent struct {
	PullRequest struct {
		Number int `json:"number"`
		Head   struct {
			SHA string `json:"sha"`
		} `json:"head"`
	} `json:"pull_request"`
}

func parseActionsEvent(data []byte) (event actionsEvent, err error) {
	err = json.Unmarshal(data, &event)
	return event, err
}
