// Package baseline keeps the findings that a team has accepted, so that only
// new ones close the gate.
//
// An [Entry] absorbs one finding, which it finds with [evolution.Match]. So it
// follows its finding through rewording and refactoring, and a second finding of
// the same rule in the same function is still new.
//
// [Baseline.Apply] says which findings are absorbed. To update a baseline,
// classify a review against [Baseline.History], and hand the result to
// [Baseline.Prune] and [Baseline.Accept]. [Parse] and [Baseline.Encode] read and
// write the file, which is laid out so that branches merge.
package baseline

import (
	"fmt"
	"time"

	"github.com/samefind/samefind/fingerprint"
)

// A Baseline is a list of accepted findings. The zero value is empty.
type Baseline struct {
	Entries []Entry

	// groups is the layout of the file that the baseline was read from.
	groups []group
}

// An Entry is one accepted finding.
type Entry struct {
	// ID is the finding's ID when it was accepted. No two entries share one.
	ID string
	// Record is the evidence that it is matched on, as it was then.
	Record fingerprint.Record
	// Title is its headline, which is withheld if it might quote a secret.
	Title string
	// Producers reported it. Only their runs can show that it is gone.
	Producers []string

	Terms
}

// Terms say why a finding is accepted, and for how long. Both are optional.
type Terms struct {
	Reason string
	// Expires is the last day on which the entry absorbs its finding.
	Expires Date
}

// A Date is a day of the calendar. The zero value is no day.
type Date struct{ text string }

// DateOf returns the day in UTC on which t falls.
func DateOf(t time.Time) Date { return Date{t.UTC().Format(time.DateOnly)} }

// ParseDate reads a date written as 2030-12-31.
func ParseDate(text string) (Date, error) {
	t, err := time.Parse(time.DateOnly, text)
	if err != nil {
		return Date{}, fmt.Errorf("%.40q is not a date: write year, month and day, as in 2030-12-31", text)
	}
	return DateOf(t), nil
}

// IsZero reports whether d is no day.
func (d Date) IsZero() bool { return d.text == "" }

// String returns the date as [ParseDate] reads it, or "" for no day.
func (d Date) String() string { return d.text }

// MarshalText writes what String returns.
func (d Date) MarshalText() ([]byte, error) { return []byte(d.text), nil }

// UnmarshalText reads what [ParseDate] reads. Empty text is no day.
func (d *Date) UnmarshalText(text []byte) (err error) {
	if *d = (Date{}); len(text) > 0 {
		*d, err = ParseDate(string(text))
	}
	return err
}

// Expired reports whether the terms have run out. If today is the zero Date,
// any that have an expiry count as run out.
func (t Terms) Expired(today Date) bool {
	return !t.Expires.IsZero() && (today.IsZero() || today.text > t.Expires.text)
}
