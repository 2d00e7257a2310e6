package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	anthropicsdk "github.com/anthropics/anthropic-sdk-go/v2"
	anthropicoption "github.com/anthropics/anthropic-sdk-go/v2/option"
	openaisdk "github.com/openai/openai-go/v3"
	openaioption "github.com/openai/openai-go/v3/option"
	"google.golang.org/genai"

	"github.com/samefind/samefind/provider"
	"github.com/samefind/samefind/provider/anthropic"
	"github.com/samefind/samefind/provider/command"
	"github.com/samefind/samefind/provider/gemini"
	"github.com/samefind/samefind/provider/openai"
)

// modelKeyVariable holds the only key that goes to a --base-url.
const modelKeyVariable = "SAMEFIND_MODEL_KEY"

var errNoKey = errors.New("no key")

// modelFlags say which model to ask.
type modelFlags struct {
	Program   []string `arg:"" optional:"" help:"After --, a command-line model and its arguments. It gets the prompt on standard input."`
	Vendor    string   `placeholder:"NAME" help:"openai, anthropic or gemini. The key comes from OPENAI_API_KEY, ANTHROPIC_API_KEY or GEMINI_API_KEY."`
	Model     string   `placeholder:"ID" help:"The vendor's ID for the model."`
	BaseURL   *string  `placeholder:"URL" help:"Another server with the vendor's API. It gets the key in SAMEFIND_MODEL_KEY, never the vendor's."`
	MaxTokens int      `placeholder:"N" help:"The most tokens that the answer may take."`
}

// open returns the model, and a name for it that outlasts its versions.
func (f modelFlags) open(ctx context.Context, getenv func(string) string, timeout time.Duration) (provider.Model, string, error) {
	switch {
	case len(f.Program) > 0 && f.Vendor == "" && f.Model == "" && f.BaseURL == nil && f.MaxTokens == 0:
		return command.Model{Args: f.Program, Env: withoutOurSecrets(os.Environ())}, filepath.Base(f.Program[0]), nil
	case len(f.Program) > 0 || f.Vendor == "" || f.Model == "":
		return nil, "", errors.New("name one model: give --vendor and --model, or else a program after --")
	}
	f.Vendor = strings.ToLower(f.Vendor)
	to, err := f.endpoint(getenv)
	if err != nil {
		return nil, "", err
	}
	model, err := f.connect(ctx, to, timeout)
	return model, f.Vendor, err
}

// withoutOurSecrets keeps the forge's token from a program that reads untrusted code.
func withoutOurSecrets(environment []string) []string {
	return slices.DeleteFunc(environment, func(variable string) bool {
		return strings.HasPrefix(variable, "SAMEFIND_TOKEN=") || strings.HasPrefix(variable, modelKeyVariable+"=")
	})
}

// An endpoint is an address and the key that is meant for it.
type endpoint struct{ url, key string }

// endpoint keeps each key with its own address. A vendor's key follows that
// vendor's variable for the address, as it does in the vendor's own tools.
func (f modelFlags) endpoint(getenv func(string) string) (endpoint, error) {
	var keyVariable, address string
	switch f.Vendor {
	case "openai":
		keyVariable, address = "OPENAI_API_KEY", cmp.Or(getenv("OPENAI_BASE_URL"), "https://api.openai.com/v1/")
	case "anthropic":
		keyVariable, address = "ANTHROPIC_API_KEY", cmp.Or(getenv("ANTHROPIC_BASE_URL"), "https://api.anthropic.com/")
	case "gemini":
		keyVariable, address = "GEMINI_API_KEY", cmp.Or(getenv("GOOGLE_GEMINI_BASE_URL"), "https://generativelanguage.googleapis.com/")
	default:
		return endpoint{}, fmt.Errorf("unknown vendor %q: write openai, anthropic or gemini", f.Vendor)
	}
	to := endpoint{address, strings.TrimSpace(getenv(keyVariable))}
	if f.BaseURL != nil {
		// A local server needs no key, but an SDK that is given none looks for its own.
		to = endpoint{*f.BaseURL, cmp.Or(strings.TrimSpace(getenv(modelKeyVariable)), "none")}
	}
	if parsed, err := url.Parse(to.url); err != nil || parsed.Host == "" || parsed.Scheme != "http" && parsed.Scheme != "https" {
		return endpoint{}, errors.New("the base URL is not a web address: write it as https://HOST/PATH")
	}
	if to.key == "" {
		return endpoint{}, fmt.Errorf("%w: set %s", errNoKey, keyVariable)
	}
	return to, nil
}

// connect makes clients that take no key or header from the environment.
func (f modelFlags) connect(ctx context.Context, to endpoint, timeout time.Duration) (provider.Model, error) {
	// A redirect would take the key along to another host.
	web := &http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	switch f.Vendor {
	case "openai":
		chat := openaisdk.NewChatCompletionService(openaioption.WithHTTPClient(web), openaioption.WithBaseURL(to.url), openaioption.WithAPIKey(to.key))
		return openai.Model{Chat: chat, Name: f.Model, MaxTokens: f.MaxTokens}, nil
	case "anthropic":
		messages := anthropicsdk.NewMessageService(anthropicoption.WithHTTPClient(web), anthropicoption.WithBaseURL(to.url),
			anthropicoption.WithAPIKey(to.key), anthropicoption.WithRequestTimeout(timeout))
		return anthropic.Model{Messages: messages, Name: f.Model, MaxTokens: f.MaxTokens}, nil
	}
	const attempts = 3 // as the other SDKs make
	client, err := genai.NewClient(ctx, &genai.ClientConfig{
		Backend: genai.BackendGeminiAPI, APIKey: to.key, HTTPClient: web,
		HTTPOptions: genai.HTTPOptions{BaseURL: to.url, RetryOptions: &genai.HTTPRetryOptions{Attempts: new(int32(attempts))}},
	})
	return gemini.Model{Client: client, Name: f.Model, MaxTokens: f.MaxTokens}, err
}
