package gitea

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"unicode/utf16"
	"unicode/utf8"
)

// asciiJSON sends each request's JSON with all else than ASCII escaped. Gitea
// 1.25 turns a character that straddles the end of its read buffer into U+FFFD,
// so a long comment would come back changed and be written again on every run.
type asciiJSON struct{ next http.RoundTripper }

func (t asciiJSON) RoundTrip(req *http.Request) (*http.Response, error) {
	if req.ContentLength == 0 || req.Header.Get("Digest") != "" { // a signed body must stay as it is
		return t.next.RoundTrip(req)
	}
	defer req.Body.Close()
	body, err := io.ReadAll(req.Body)
	if err != nil {
		return nil, err
	}
	var escaped []byte
	for _, unit := range utf16.Encode(bytes.Runes(body)) {
		if unit < utf8.RuneSelf {
			escaped = append(escaped, byte(unit))
		} else {
			escaped = fmt.Appendf(escaped, `\u%04x`, unit)
		}
	}
	req = req.Clone(req.Context())
	req.GetBody = func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(escaped)), nil }
	req.Body, req.ContentLength = io.NopCloser(bytes.NewReader(escaped)), int64(len(escaped))
	return t.next.RoundTrip(req)
}
