// Package secret finds passwords, keys and tokens, and masks them by value. It is the
// one place that decides what is secret.
//
// Some values are secret wherever they stand, in source or in a finding's text: one that
// is given to a credential's name, the password of a URL, a private key, and a generated
// token. Another is secret if a finding's text and its code both show it as a value. A
// finding that is labelled a secret adds the literals of its lines, and whatever in its
// text is shaped like a value, since its line may be off or missing.
//
// A [File] holds the values of one file, and a [Set] those of a review. [Code] masks
// source by itself.
package secret

import "strings"

// Mask stands in for a value.
const Mask = "•••"

// IsMasked reports whether text has had a value masked, so that it cannot be applied
// or looked for as code.
func IsMasked(text string) bool { return strings.Contains(text, Mask) }
