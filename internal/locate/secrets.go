package locate

import (
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/secret"
)

// Secrets returns the secret values of the file at a path, or nil if there is no text to go by.
func (t *Tree) Secrets(path string) *secret.File {
	if t.Content(path).Presence != Present {
		return nil
	}
	return t.files[path].secrets()
}

// Secrets is a [secret.Source] for findings about the change.
func (c Change) Secrets(path string, side finding.Side) *secret.File {
	if side == finding.OldSide {
		return c.Before.Secrets(path)
	}
	return c.After.Secrets(path)
}

func (f *file) findSecrets() *secret.File {
	if f.partial() {
		return secret.NewPatch(f.path, f.content.Patch, f.content.side())
	}
	return secret.NewFile(f.path, f.content.Data)
}
