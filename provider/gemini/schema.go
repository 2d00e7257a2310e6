package gemini

import (
	"encoding/json"

	"github.com/invopop/jsonschema"
)

// ordered returns a schema in which each object states the order of its properties. The
// SDK sorts them, and the model would then write its conclusion before its findings.
func ordered(schema []byte) any {
	var root jsonschema.Schema
	var plain map[string]any
	if json.Unmarshal(schema, &root) != nil || json.Unmarshal(schema, &plain) != nil {
		return json.RawMessage(schema) // for the service to judge
	}
	addOrdering(plain, &root)
	return plain
}

// addOrdering walks two readings of one schema: plain has every keyword, and typed the order.
func addOrdering(plain any, typed *jsonschema.Schema) {
	object, ok := plain.(map[string]any)
	if !ok || typed == nil {
		return
	}
	addOrdering(object["items"], typed.Items)
	properties, ok := object["properties"].(map[string]any)
	if !ok {
		return
	}
	var names []string
	for name, property := range typed.Properties.FromOldest() {
		names = append(names, name)
		addOrdering(properties[name], property)
	}
	object["propertyOrdering"] = names
}
