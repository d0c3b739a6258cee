package specgen

import (
	"fmt"
	"slices"
	"sync"

	"github.com/ogen-go/ogen"
	"github.com/ogen-go/ogen/gen"
	"github.com/ogen-go/ogen/gen/ir"
)

// runOgen generates the Go types, and takes each operation's Go names from ogen's IR.
func (m *model) runOgen(files Files) error {
	spec, err := ogen.Parse(encode(m.decodingView(), " "))
	if err != nil {
		return fmt.Errorf("ogen: %w", err)
	}
	generator, err := gen.NewGenerator(spec, gen.Options{
		Generator: gen.GenerateOptions{Features: &gen.FeatureOptions{DisableAll: true}},
	})
	if err != nil {
		return fmt.Errorf("ogen: %w", err)
	}
	built := map[string]*ir.Operation{}
	for _, op := range append(generator.Operations(), generator.Webhooks()...) {
		built[op.Spec.OperationID] = op
	}
	for _, t := range m.Tools {
		t.takeNames(built[t.ID])
	}
	for _, command := range m.Commands {
		command.takeNames(built[command.ID])
	}
	return generator.WriteSource(&ogenOutput{files: files}, "api")
}

func (o *operation) takeNames(built *ir.Operation) {
	o.Method, o.Input, o.Result = built.Name, built.Request.Type.Name, built.Responses.Type.Name
}

// decodingView is the document as ogen needs it. Validation comes first and is not ogen's job, so
// a schema marked x-raw stays JSON, and one marked x-inline gets no Go type of its own.
func (m *model) decodingView() *object {
	doc := m.doc.clone()
	for name, schema := range doc.at("components", "schemas").children() {
		doc.at("components", "schemas").set(name, rewritten(schema, func(inner *object) {
			switch target := m.resolve(inner); {
			case target.has("x-raw"):
				*inner = *obj()
			case target.has("x-inline"):
				*inner = *target.clone()
			}
			inner.remove("pattern", "minProperties", "maxProperties", "examples")
		}))
	}
	// ogen makes types only for what an operation uses, so each envelope gets one.
	for name, schema := range m.schemas().children() {
		if schema.has("x-envelope") {
			body := obj("required", true, "content", obj("application/json", obj("schema", ref(name))))
			post := obj("operationId", "envelope."+name, "requestBody", body, "responses", obj("200", obj("description", name)))
			doc.at("webhooks").set("envelope."+name, obj("post", post))
		}
	}
	return doc
}

// ogenOutput collects files, which ogen writes from several goroutines.
type ogenOutput struct {
	mu    sync.Mutex
	files Files
}

func (o *ogenOutput) WriteFile(name string, source []byte) error {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.files["gen/api/"+name] = slices.Clone(source)
	return nil
}
