package baseline

import (
	"encoding"
	"errors"
	"fmt"
	"strings"

	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/jsonx"
	"github.com/samefind/samefind/internal/limit"
	"github.com/samefind/samefind/internal/text"
)

// latestVersion differs from version 1 only in that an entry may have categories.
const latestVersion = 2

var errTooLarge = fmt.Errorf("%w: a baseline holds at most %d entries and 1 GiB", finding.ErrTooLarge, limit.BaselineEntries)

// Parse reads a baseline file, however its JSON is formatted. One that is
// damaged, of a newer version, or past 1 GiB or a million entries is an error.
//
// A merge can repeat an entry. Entries with one ID count as one: that which
// expires first.
func Parse(data []byte) (Baseline, error) {
	if len(data) > limit.BaselineBytes {
		return Baseline{}, errTooLarge
	}
	data, err := text.Decode(data)
	if err != nil {
		return Baseline{}, err
	}
	r := reader{Cursor: jsonx.NewCursor(data), index: map[string]int{}}
	r.file()
	switch {
	case r.version > latestVersion:
		return Baseline{}, fmt.Errorf("the baseline was written by a newer samefind (version %d, and this one reads %d): upgrade samefind", r.version, latestVersion)
	case r.Err() != nil:
		return Baseline{}, fmt.Errorf("damaged baseline: %w; mend it, or restore it from version control", r.Err())
	}
	return r.baseline, nil
}

type reader struct {
	*jsonx.Cursor

	version  int
	baseline Baseline
	index    map[string]int // of the entries, by ID
}

func (r *reader) file() {
	hasEntries := false
	for o := r.Object(); o.Next(); {
		switch {
		case o.Is("version"):
			r.version = r.Int()
		case o.Is("entries"):
			hasEntries = true
			r.List(r.element)
		default:
			r.FailAt(r.Offset(), fmt.Errorf(`unknown key %.40q: a baseline has "version" and "entries"`, o.Name()))
		}
	}
	if r.version < 1 || !hasEntries {
		r.FailAt(0, errors.New(`a baseline needs "version": 1 and "entries"`))
	} else if len(r.Rest()) > 0 {
		r.FailAt(r.Offset(), errors.New("text after the end"))
	}
}

// element reads a divider or an entry.
func (r *reader) element() {
	b := &r.baseline
	if r.Kind() == '"' {
		if tag, ok := strings.CutPrefix(r.Text(), opener); ok {
			b.groups = append(b.groups, group{tag: tag})
		}
		return
	}

	start := r.Offset()
	e := r.entry()
	if n := len(b.groups); n > 0 && !b.groups[n-1].inUse {
		b.groups[n-1].path, b.groups[n-1].inUse = e.Record.Path, true
	}
	at, repeated := r.index[e.ID]
	switch {
	case e.ID == "" || e.Record.Rule == "":
		r.FailAt(start, errors.New(`an entry needs its "id" and its "record"`))
	case repeated:
		if kept := &b.Entries[at]; !e.Expires.IsZero() && e.expired(kept.Expires) {
			*kept = e
		}
	case len(b.Entries) == limit.BaselineEntries:
		r.FailAt(start, errTooLarge)
	default:
		r.index[e.ID] = len(b.Entries)
		b.Entries = append(b.Entries, e)
	}
}

func (r *reader) entry() (e Entry) {
	for o := r.Object(); o.Next(); {
		switch {
		case o.Is("at"), o.Is("rule"), o.Is("severity"): // repeat the record, for people
		case o.Is("title"):
			e.Title = r.Label()
		case o.Is("reason"):
			e.Reason = r.Label()
		case o.Is("expires"):
			r.textInto(&e.Expires)
		case o.Is("producers"):
			r.List(func() { e.Producers = append(e.Producers, r.Label()) })
		case o.Is("categories"):
			r.List(func() { e.Categories = append(e.Categories, r.Label()) })
		case o.Is("id"):
			e.ID = r.Text()
		case o.Is("record"):
			r.textInto(&e.Record)
		default:
			r.FailAt(r.Offset(), fmt.Errorf(`unknown key %.40q: the keys to add by hand are "reason" and "expires"`, o.Name()))
		}
	}
	return e
}

func (r *reader) textInto(value encoding.TextUnmarshaler) {
	start := r.Offset()
	if err := value.UnmarshalText([]byte(r.Text())); err != nil {
		r.FailAt(start, err)
	}
}
