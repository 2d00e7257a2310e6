package baseline

import (
	"fmt"
	"time"
)

// A Date is a day of the calendar. The zero value is no day.
type Date struct{ text string }

// DateOf returns the day in UTC on which t falls.
func DateOf(t time.Time) Date { return Date{t.UTC().Format(time.DateOnly)} }

// IsZero reports whether d is no day.
func (d Date) IsZero() bool { return d.text == "" }

// String returns the date as in 2030-12-31, or "" for no day.
func (d Date) String() string { return d.text }

// MarshalText writes what String returns.
func (d Date) MarshalText() ([]byte, error) { return []byte(d.text), nil }

// UnmarshalText reads what String returns.
func (d *Date) UnmarshalText(text []byte) error {
	if *d = (Date{}); len(text) == 0 {
		return nil
	}
	t, err := time.Parse(time.DateOnly, string(text))
	if err != nil {
		return fmt.Errorf("%.40q is not a date: write year, month and day, as in 2030-12-31", text)
	}
	*d = DateOf(t)
	return nil
}
