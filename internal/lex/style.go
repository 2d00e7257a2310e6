package lex

// Style says how a language writes a value that is text.
type Style uint8

// The styles.
const (
	Program  Style = iota // only in quotes: any other word is a name
	Settings              // also bare, after its name
	Prose                 // anyhow, among sentences
)

// Style returns the language's style. A file of unknown language is taken for settings.
func (l Language) Style() Style {
	switch l {
	case Unknown, Shell, config, ini, markup, yaml:
		return Settings
	case prose:
		return Prose
	}
	return Program
}
