package openai_test

import (
	"context"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"

	sdk "github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/option"

	"github.com/samefind/samefind/provider"
	"github.com/samefind/samefind/provider/openai"
)

func ExampleNew_compatibleServer() {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		fmt.Fprint(w, `{"choices": [{"message": {"content": "The first pro"}, "finish_reason": "length"}]}`)
	}))
	defer server.Close()

	// Always give a key with a base URL, or the SDK sends OPENAI_API_KEY there.
	client := sdk.NewClient(option.WithBaseURL(server.URL), option.WithAPIKey("none"))
	answer, err := openai.New(client, "local-model").Ask(context.Background(), provider.Prompt{User: "Review this."})
	if err != nil {
		log.Print(err)
		return
	}
	fmt.Println(answer.Incomplete)
	// Output: the model stopped with finish reason "length"
}
