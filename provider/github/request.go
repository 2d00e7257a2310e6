package github

import (
	"context"
	"errors"
	"net/http"
	"strings"

	"github.com/google/go-github/v93/github"

	"github.com/samefind/samefind/provider/internal/forgeapi"
)

// list reads every page. Of a Link header it takes only the number of the page.
func list[T any](ctx context.Context, f *Forge, what string, do func(context.Context, github.ListOptions) ([]*T, *github.Response, error)) ([]*T, error) {
	page := github.ListOptions{Page: 1, PerPage: 100}
	request := func(ctx context.Context) ([]*T, *github.Response, error) { return do(ctx, page) }
	return forgeapi.List(ctx, f.api, what, request, func(resp *github.Response, _ int) bool {
		page.Page = resp.NextPage
		return page.Page != 0
	})
}

// explain keeps what GitHub said, without the URL, and finds the rate limits
// that only the words give away.
func explain(err error) error {
	if limit, ok := errors.AsType[*github.AbuseRateLimitError](err); ok {
		return &forgeapi.StatusError{Status: http.StatusTooManyRequests, Message: limit.Message}
	}
	refusal, ok := errors.AsType[*github.ErrorResponse](err)
	if !ok {
		return err
	}
	words := []string{refusal.Message}
	for _, detail := range refusal.Errors {
		words = append(words, detail.Field, detail.Message)
	}
	message := strings.Join(strings.Fields(strings.Join(words, " ")), " ")
	status := refusal.Response.StatusCode
	if status < http.StatusInternalServerError && (strings.Contains(message, "rate limit") || strings.Contains(message, "too quickly")) {
		status = http.StatusTooManyRequests
	}
	return &forgeapi.StatusError{Status: status, Message: message}
}

// graphQL returns the request for a document. An answer with any error is a
// failure, even if it has data, since that data has holes.
func graphQL[T any](f *Forge, document string, variables map[string]any) forgeapi.Request[T, *github.Response] {
	endpoint := "graphql"
	if base, enterprise := strings.CutSuffix(f.client.BaseURL(), "/v3/"); enterprise {
		endpoint = base + "/graphql"
	}
	return func(ctx context.Context) (T, *github.Response, error) {
		var answer struct {
			Data   T
			Errors []struct{ Type, Message string }
		}
		req, err := f.client.NewRequest(ctx, http.MethodPost, endpoint, map[string]any{"query": document, "variables": variables})
		if err != nil {
			return answer.Data, nil, err
		}
		resp, err := f.client.Do(req, &answer)
		if err == nil && len(answer.Errors) > 0 {
			err = &forgeapi.StatusError{Status: statusOf(answer.Errors[0].Type), Message: answer.Errors[0].Message}
		}
		return answer.Data, resp, err
	}
}

// statusOf returns the status that REST would give for a type of GraphQL error.
func statusOf(errorType string) int {
	switch errorType {
	case "RATE_LIMITED", "RATE_LIMIT":
		return http.StatusTooManyRequests
	case "FORBIDDEN", "INSUFFICIENT_SCOPES":
		return http.StatusForbidden
	case "NOT_FOUND":
		return http.StatusNotFound
	case "UNPROCESSABLE":
		return http.StatusUnprocessableEntity
	}
	return http.StatusInternalServerError
}
