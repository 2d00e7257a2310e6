package wording

// advice follows the plain words of a sentence, to tell what it says of the next name.
type advice struct {
	// role is isAdvised, isRejected or 0.
	role word
	// commanding is true where a verb would be a command.
	commanding bool
	replacing  bool // "replace" has been read
	obliging   bool // the last word was "should" or "must"
}

// follow takes in a field that names no code. If that has an opposite, it returns the
// word for that end of their axis, and otherwise 0.
func (a *advice) follow(f *field) word {
	end := f.direction
	if a.obliging || f.bare == "shouldn't" {
		end = direction{axis: "should", negative: f.bare == "not" || f.bare == "shouldn't"}.word()
	}
	switch f.lower {
	case "use", "prefer": // as a command, not as in "these calls use"
		if a.role = 0; a.commanding {
			a.role = isAdvised
		}
	case "replace":
		a.role, a.replacing = isRejected, true
	case "instead", "than", "over", "not", "avoid", "don't", "never":
		a.role = isRejected
	case "with":
		if a.role = 0; a.replacing {
			a.role = isAdvised
		}
	case "of", "the", "a", "an":
	default:
		a.role = 0
	}
	a.obliging = f.lower == "should" || f.lower == "must"
	a.commanding = a.obliging || endsClause(f.lower) || f.lower == "please" || f.lower == "instead"
	return end
}

func endsClause(field string) bool {
	switch field[len(field)-1] {
	case ',', ';', ':', '-', '*', ']':
		return true
	}
	return false
}

// A direction is one of a pair of opposites, such as "add" and "remove".
type direction struct {
	axis     string
	negative bool
}

func (d direction) word() word {
	if d.negative {
		return newWord("±"+d.axis, isDirection|isRejected)
	}
	return newWord("±"+d.axis, isDirection|isAdvised)
}
