package wording_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/wire"
	"github.com/samefind/samefind/internal/wording"
)

func message(text string) wording.Message {
	return wording.ReadMessage(&finding.Finding{Location: finding.Location{Path: "src/cart.php"}, RuleID: "R1", Title: text}, "Cart.total")
}

func TestWhatLastsOfAMessage(t *testing.T) {
	for want, pairs := range map[string][][2]string{
		"same": {
			{"wants int, not string|null|float", "wants int, not float|string|null"},
			{"has type Union[int, str, None]", "has type Union[None, int, str]"},
			{"missing 'a', 'b' and 'c'.", "missing 'c', 'a' and 'b'."},
			{`type "A | B" has no x`, `type "B | A" has no x`},
			{"Anon3fa9c1d27b::run() has no type", "Anon9be01c77ad::run() has no type"},
			{"<object at 0x7f3a9c001230> leaks", "<object at 0x55d1e0a4b2c0> leaks"},
			{"Job$1 should be static", "Job$2 should be static"},
			{"/var/tmp/tmpab3kx_q/stub.php differs", `C:\Temp\x\stub.php differs`},
			{"cannot read /tmp/tmpab3kx_q.py", "cannot read /tmp/tmpzqmwerty.py"},
			{"not in '/home/ann/shop/vendor'", "not in '/builds/7/vendor'"},
			{"class@anonymous/home/ann/src/cart.php:4$0 has no type", "class@anonymous/ci/src/cart.php:9$1 has no type"},
			{"12-40 lines are duplicate of `tax.go:50-78`", "15-43 lines are duplicate of `shop/tax.go:9-37`"},
			{"'x' is already declared on line 3 column 7.", "'x' is already declared on line 30 column 9."},
			{"Redefining name 'x' from outer scope (line 12)", "Redefining name 'x' from outer scope (line 14)"},
			{"`total` is too complex (61 > 10)", "`total` is too complex (21 > 10)"},
			{"cyclomatic complexity 35 of func f is high (> 30)", "cyclomatic complexity 31 of func f is high (> 30)"},
			{"string `a` has 4 occurrences", "string `a` has 3 occurrences"},
			{"Too few public methods (0/2)", "Too few public methods (1/2)"},
		},
		"worse": {
			{"f is too complex (11 > 10)", "f is too complex (61 > 10)"},
			{"'f' is too complex (11)", "'f' is too complex (12)"},
			{"Too many branches (13/12)", "Too many branches (15/12)"},
			{"Too few public methods (1/2)", "Too few public methods (0/2)"},
			{"Function has too many lines (61). Maximum allowed is 60.", "Function has too many lines (1,200). Maximum allowed is 60."},
			{"size is too high. [<3, 20, 4> 20.6/17]", "size is too high. [<2, 21, 4> 21.5/17]"},
			{"The maximum is 3, and it has 4", "The maximum is 3, and it has 5"},
			{"string `a` has 3 occurrences", "string `a` has 4 occurrences"},
		},
		"other": {
			{"aws_s3_bucket.b[1] is public", "aws_s3_bucket.b[0] is public"},
			{"Port 3389 is open to all", "Port 22 is open to all"},
			{"Port 3389 is too open", "Port 22 is too open"},
			{"allows ingress on 3389", "allows ingress on 22"},
			{"Argument 2 has the wrong type", "Argument 1 has the wrong type"},
			{"zeta 1.3.0 has CVE-2031-0002", "zeta 1.3.0 has CVE-2031-0001"},
			{"zeta 1.3 has a flaw", "zeta 1.2 has a flaw"},
			{"account 123456789012 is trusted", "account 123456789011 is trusted"},
			{"expected int, got str", "expected str, got int"},
			{"use == here", "use != here"},
			{"/etc/passwd is writable", "/etc/shadow is writable"},
			{"example.com/a/yaml is unsafe", "example.com/b/yaml is unsafe"},
		},
	} {
		for _, pair := range pairs {
			got, old, now := "same", message(pair[0]), message(pair[1])
			if old.Lasting() != now.Lasting() {
				got = "other"
			} else if now.Worse(old, true) {
				got = "worse"
			}
			assert.Equal(t, want, got, "%q", pair)
		}
	}
}

func TestALowerLimitMakesNoMetricWorse(t *testing.T) {
	assert.False(t, message("too complex (11 > 8)").Worse(message("too complex (11 > 10)"), false))
}

func FuzzMessage(f *testing.F) {
	f.Add("12-40 lines of /a/b.go:3 are too long (1,200.5/3 > 9), x | y")
	f.Fuzz(func(t *testing.T, text string) {
		m := message(text).From(&finding.Run{Producer: "lint", Version: "1"})
		var stored wording.Wording
		in := wire.NewReader(m.Append(nil))
		require.True(t, stored.ReadWords(in))
		require.NoError(t, in.Close())
		require.Equal(t, m, stored.TakeMessage())
		require.False(t, m.Worse(m, true))
	})
}
