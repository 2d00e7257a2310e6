package symbol

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func FuzzLeavingOutBodiesChangesNoSymbol(f *testing.F) {
	f.Add([]byte("package p\nfunc a(x struct{ y int }) interface{ m() } { _ = `}\n` /* { */\n}; var b = T{\nf: func() {},\n}\n"))
	f.Add([]byte("package p\nfunc external()\n\tvar c = []func(){\nfunc() {\n},\n}\n"))
	f.Add([]byte("package p\ntype (\nd struct{\n}\n)\n"))
	f.Fuzz(func(t *testing.T, src []byte) {
		if want, _, ok := parseDeclarations(src); ok {
			got, ok := parseGo(src)
			assert.True(t, ok)
			assert.Equal(t, want, got)
		}
	})
}
