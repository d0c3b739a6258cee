package bench_test

import (
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"fmt"
	"math/rand/v2"
	"testing"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/mcptest"
)

func BenchmarkUpload(b *testing.B) {
	chunk := make([]byte, contract.MaxChunkBytes)
	_, _ = rand.NewChaCha8([32]byte{}).Read(chunk)
	content := base64.StdEncoding.EncodeToString(chunk)
	peakOf := func(chunks int) float64 {
		p := mcptest.NewProject(b, "")
		s, whole := serve(b, p), sha256.New()
		for range chunks {
			whole.Write(chunk)
		}
		sum := hex.EncodeToString(whole.Sum(nil))
		for i := range chunks {
			s.call(contract.ToolAssetPut, mcptest.Args{"path": "big.bin", "content": content, "offset": i * len(chunk), "size": chunks * len(chunk), "sha256": sum})
		}
		result, _ := s.call(contract.ToolAssetStatus, mcptest.Args{"path": "big.bin"})
		result.Says("big.bin sha256 " + sum)
		return s.peakMB()
	}
	small, large := peakOf(8), peakOf(64)
	report(b, "memory for an upload of 512 MiB against 64 MiB", large/small, "x", atMost(1.5), fmt.Sprintf("%.0f MB against %.0f MB", large, small))
}
