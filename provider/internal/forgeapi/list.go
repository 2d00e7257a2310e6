package forgeapi

import (
	"context"
	"fmt"
	"slices"
)

// MaxPages is where a list is given up as endless, with [ErrEndless].
const MaxPages = 2000

// ErrEndless is for a list that the forge does not bring to an end.
var ErrEndless = fmt.Errorf("the list does not end within %d pages", MaxPages)

// List reads a whole list, or none of it. After each page it calls turn with the
// response and the page's length, which aims the request at the next page and
// reports whether there is one.
func List[T, R any](ctx context.Context, c *Caller[R], what string, request Request[[]*T, R], turn func(R, int) bool) ([]*T, error) {
	var all []*T
	for range MaxPages {
		items, resp, err := read(ctx, c, what, request)
		if err != nil {
			return nil, err
		}
		if slices.Contains(items, nil) {
			return nil, c.Fail(what, ErrNotAForge)
		}
		all = append(all, items...)
		if !turn(resp, len(items)) {
			return all, nil
		}
	}
	return nil, c.Fail(what, ErrEndless)
}
