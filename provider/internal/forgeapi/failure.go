package forgeapi

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"time"

	"github.com/samefind/samefind/internal/redact"
	"github.com/samefind/samefind/internal/text"
	"github.com/samefind/samefind/provider"
)

// A StatusError is a failure whose meaning is that of an HTTP status, whatever
// the status of the response was. GraphQL answers 200 to everything.
type StatusError struct {
	Status  int
	Message string
}

func (e *StatusError) Error() string { return e.Message }

// HasStatus reports whether a request failed with one of these statuses.
func HasStatus(err error, statuses ...int) bool {
	failed, ok := errors.AsType[*failure](err)
	return ok && slices.Contains(statuses, failed.status)
}

// Refused reports whether a request failed with this status, for this reason.
func Refused(err error, status int, reason *regexp.Regexp) bool {
	failed, ok := errors.AsType[*failure](err)
	return ok && failed.status == status && reason.MatchString(failed.message)
}

// A failure stands in for an SDK's error, which holds the request and its token.
type failure struct {
	status  int // 0 if there was no response
	message string
	// unclear is true if the server may have acted on the request.
	unclear bool
	causes  []error
}

func (f *failure) Unwrap() []error { return f.causes }

func (f *failure) Error() string {
	if limit, ok := errors.AsType[*provider.RateLimitError](f); ok {
		return limit.Error()
	}
	if f.status < http.StatusMultipleChoices {
		return f.message
	}
	return fmt.Sprintf("status %d: %s%s", f.status, f.message, mend(f.status))
}

func mend(status int) string {
	switch {
	case status < http.StatusBadRequest:
		return " (a redirect that is not followed: give the forge's URL and the project's name as they are now)"
	case status == http.StatusUnauthorized:
		return " (check that the token is valid and belongs to this forge)"
	case status == http.StatusForbidden:
		return " (check the token's permissions)"
	case status == http.StatusNotFound:
		return " (check the URL, the project and the number, and that the token may see them)"
	}
	return ""
}

func classify(resp *http.Response, err error, secrets *redact.Secrets) *failure {
	var header http.Header
	failed := new(failure)
	if resp != nil {
		failed.status, header = resp.StatusCode, resp.Header
	}
	if override, ok := errors.AsType[*StatusError](err); ok {
		failed.status = override.Status
	}
	safe := secrets.Error(err)
	failed.message, failed.causes = text.Terminal(safe.Error()), []error{safe}

	switch status := failed.status; {
	case status == http.StatusTooManyRequests, status == http.StatusForbidden && (header.Get("Retry-After") != "" || exhausted(header)):
		failed.causes = append(failed.causes, &provider.RateLimitError{RetryAfter: resetIn(header)})
	case status == http.StatusForbidden, status == http.StatusMethodNotAllowed:
		failed.causes = append(failed.causes, provider.ErrNotPermitted)
	case status == 0:
		network, ok := errors.AsType[*net.OpError](err)
		failed.unclear = !ok || network.Op != "dial"
	default:
		// A failure with a status of success is an answer that could not be read.
		failed.unclear = status < http.StatusMultipleChoices || status == http.StatusRequestTimeout || status >= http.StatusInternalServerError
	}
	return failed
}

// rateHeader returns a header that GitHub names with "X-" and GitLab without.
func rateHeader(header http.Header, name string) string {
	return cmp.Or(header.Get("X-RateLimit-"+name), header.Get("RateLimit-"+name))
}

func exhausted(header http.Header) bool { return rateHeader(header, "Remaining") == "0" }

// resetIn returns how long a rate limit lasts, or 0 if the response does not say.
func resetIn(header http.Header) time.Duration {
	if seconds, err := strconv.ParseUint(header.Get("Retry-After"), 10, 31); err == nil {
		return time.Duration(max(seconds, 1)) * time.Second
	}
	reset, err := http.ParseTime(header.Get("Retry-After"))
	if err != nil {
		seconds, err := strconv.ParseInt(rateHeader(header, "Reset"), 10, 64)
		if err != nil || !exhausted(header) {
			return 0
		}
		reset = time.Unix(seconds, 0)
	}
	// The server's clock counts, not ours.
	now, err := http.ParseTime(header.Get("Date"))
	if err != nil {
		now = time.Now()
	}
	return max(reset.Sub(now), time.Second)
}
