package specgen

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/testkit"
)

func TestABumpIsOneEdit(t *testing.T) {
	subprotocol := fmt.Sprint(contract.BridgeSubprotocolPrefix, contract.BridgeVersion)
	for name, test := range map[string]struct {
		edit []string
		want map[string][]string
	}{
		"contract": {contractBump, map[string][]string{
			"gen/contract/contract_gen.go": {`Version = "99.0.0"`},
			"gen/schema.json":              {`"const": "99.0.0"`, `"` + subprotocol + `"`},
			"gen/openapi.json":             {`"version": "99.0.0"`},
			"docs/tools.md":                {"Tool contract 99.0.0", "`" + subprotocol + "`"},
			"addon/gen/contract.gd":        {fmt.Sprintln("BRIDGE_VERSION :=", contract.BridgeVersion), `"` + subprotocol + `"`},
		}},
		"bridge": {bridgeBump, map[string][]string{
			"gen/contract/contract_gen.go": {"BridgeVersion = 99\n", `Version = "` + contract.Version + `"`},
			"gen/schema.json":              {`"const": 99`, `"godot-mcp-bridge.v99"`},
			"gen/openapi.json":             {`"x-bridge-version": 99`},
			"docs/tools.md":                {"`godot-mcp-bridge.v99`"},
			"addon/gen/contract.gd":        {"BRIDGE_VERSION := 99\n", `"godot-mcp-bridge.v99"`},
		}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			checkout := t.TempDir()
			read := func(name string) string {
				data, err := os.ReadFile(filepath.Join(checkout, name))
				if err != nil {
					t.Fatal(err)
				}
				return string(data)
			}
			if err := os.CopyFS(filepath.Join(checkout, "spec"), os.DirFS(filepath.Join(testkit.Repo(), "spec"))); err != nil {
				t.Fatal(err)
			}
			root := filepath.Join("spec", rootFile)
			if err := os.WriteFile(filepath.Join(checkout, root), []byte(strings.Replace(read(root), test.edit[0], test.edit[1], 1)), 0o644); err != nil {
				t.Fatal(err)
			}
			if err := Run(checkout); err != nil {
				t.Fatal(err)
			}
			for name, texts := range test.want {
				for _, text := range texts {
					if !strings.Contains(read(name), text) {
						t.Errorf("%s lacks %q", name, text)
					}
				}
			}
		})
	}
}
