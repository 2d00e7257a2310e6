package secret

import (
	"fmt"
	"github.com/samefind/samefind/finding"
	"strings"
	"testing"
	"time"
)

func TestTry(t *testing.T) {
	for _, c := range []struct{ p, s string }{
		{"a.cs", `var c = new NetworkCredential("app", "V");`}, {"a.cs", `public string Password { get; set; } = "V";`}, {"a.rs", `const PASSWORD: &'static str = "V";`}, {"a.rs", `let password = String::from("V");`},
		{"a.kt", `private val password: String? = "V"`}, {"a.tf", `variable "db_password" {` + "\n  default = \"V\"\n}"}, {"a.tf", `master_password = "V"`}, {"a.sql", `CREATE USER a WITH PASSWORD 'V';`},
		{"a.ps1", `$Password = ConvertTo-SecureString "V" -AsPlainText`}, {"a.sh", `mysql -uroot -pV`}, {"a.sh", `curl -u admin:V https://x`}, {"a.sh", `: "${DB_PASSWORD:-V}"`}, {"a.sh", `echo V | docker login --password-stdin`},
		{".npmrc", `//registry.example.com/:_authToken=V`}, {".netrc", `machine x login y password V`}, {".pgpass", `db:5432:shop:app:V`}, {"compose.yml", "    environment:\n      - POSTGRES_PASSWORD=V"}, {"a.yml", "- name: DB_PASSWORD\n  value: V"}, {"a.yml", "- name: DB_PASSWORD\n  value: \"V\""},
		{"a.yml", `db: {user: a, password: V, port: 1}`}, {"a.yml", "password:\n  V"}, {"a.ini", "[db]\npasswd = V ; old"}, {"a.py", `auth=("admin", "V")`}, {"a.py", `os.environ.get("DB_PASSWORD", "V")`}, {"a.py", "PASSWORD = \\\n  'V'"}, {"a.js", "const password =\n  'V';"}, {"a.js", `headers: {Authorization: 'Bearer V'}`},
		{"a.js", `fetch("https://x/y?api_key=V&a=1")`}, {"a.go", `dsn := "app:V@tcp(db:3306)/shop"`}, {"a.go", `dsn := "host=db password=V sslmode=off"`}, {"a.py", `r = "redis://:V@h"`}, {"a.py", `# password: V`}, {"a.ex", `password: "V",`}, {"a.clj", `{:password "V"}`}, {"a.ipynb", `"password = \"V\"\n",`}, {"a.xml", `<property name="password" value="V"/>`}, {"a.html", `<input type="password" value="V">`},
		{"Makefile", `DB_PASS ?= V`}, {"a.md", "```\nexport DB_PASSWORD=V\n```"}, {"a.md", "Password: V"}, {"a.py", `SECRET_KEY_BASE = "V"`}, {"a.py", `token = "V"`}, {"a.py", `GITHUB_TOKEN = "V"`}, {".env", `STRIPE_KEY=V`}, {".env", `SLACK_TOKEN=V`}, {"a.py", `user, password = "app", "V"`}, {"a.php", `$this->password = 'V';`}, {"a.py", `db_password2 = "V"`}, {"a.py", `PIN = "V"`}, {"a.vb", `Dim password As String = "V"`},
	} {
		var r []string
		for _, v := range []string{"swordfish", "hunter22", "Tr0ub4dor&3", "pä55wörd€9", "a1b2c3d4e5f6a7b8c9d0"} {
			s := strings.ReplaceAll(strings.ReplaceAll(c.s, "Dim", "Dim"), "V", v)
			for _, rule := range []string{"x", "secret"} {
				f := NewFile(c.p, []byte(s))
				out, _ := Findings([]finding.Run{{Findings: []finding.Finding{{Location: finding.Location{Path: c.p, Line: 1}, RuleID: rule, Title: "Weak password: " + v + " now, as anyone who can read the code gets the password"}}}}, func(string, finding.Side) *File { return f })
				if !strings.HasPrefix(out[0].Title, "Weak password: ••• now") {
					r = append(r, rule+":"+strings.Fields(out[0].Title)[2])
				}
			}
		}
		if r != nil {
			fmt.Printf("%s %q %v\n", c.p, c.s, r)
		}
	}
}
func TestLinear(t *testing.T) {
	for _, u := range []string{"password=", "password: \"", "a://", "-----BEGIN PRIVATE KEY----- ", "-----BEGIN PRIVATE KEY", "Zq8vN2xLp4Tr/", "ab1/", "pw='a1b2c3d' ", "secret ", "'", "aaaaaaa1", "pass\n", "k=\"v\",", "x.password.", "(", "aB3dE5/"} {
		for _, p := range []string{"a.py", ".env"} {
			var d [2]time.Duration
			for i, n := range []int{100000, 400000} {
				s := strings.Repeat(u, n/len(u))
				t0 := time.Now()
				Code(p, s)
				f := NewFile(p, []byte(s))
				at := finding.Location{Path: p, Line: 1}
				f.Digest(at, false)
				Findings([]finding.Run{{Findings: []finding.Finding{{Location: at, RuleID: "secret", Body: s}}}}, func(string, finding.Side) *File { return f })
				d[i] = time.Since(t0)
			}
			if d[1] > 0*time.Millisecond {
				fmt.Printf("%q %s %v\n", u, p, d)
			}
		}
	}
}
