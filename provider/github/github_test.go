package github

import (
	"net/url"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAPIURL(t *testing.T) {
	for site, want := range map[string]string{
		"https://github.com":                  "https://api.github.com/",
		"https://GitHub.com/acme/shop":        "https://api.github.com/",
		"https://api.github.com":              "https://api.github.com/",
		"https://acme.ghe.com":                "https://api.acme.ghe.com/",
		"https://api.acme.ghe.com":            "https://api.acme.ghe.com/",
		"https://git.example.com":             "https://git.example.com/api/v3/",
		"https://git.example.com:8443/api/v3": "https://git.example.com:8443/api/v3/",
		"https://github.com.example.com":      "https://github.com.example.com/api/v3/",
	} {
		parsed, err := url.Parse(site)
		require.NoError(t, err)
		assert.Equal(t, want, apiURL(*parsed), site)
	}
}
