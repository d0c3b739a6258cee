package resource

import (
	"godot-mcp/gen/contract"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/project"
)

// One short operation can cut an image into this many frames, and a batch can repeat it.
const mostNewResources = 2 * contract.MaxAtlasTiles

// CheckGrowth is for after each operation of a batch.
func (f *File) CheckGrowth() error {
	if len(f.declared)-f.wasLoaded > mostNewResources {
		return fault.Invalid("the batch makes more than the limit of %d sub-resources", mostNewResources).Next("Make fewer, or keep some in files of their own.")
	}
	return nil
}

// CheckSize refuses a file that could not be read again.
func CheckSize(p project.Path, size int) error {
	if size > contract.MaxTextFileBytes {
		return fault.Invalid("%s would pass the limit of %d MiB for a text file", p, contract.MaxTextFileBytes>>20).Next("Split it into several files.")
	}
	return nil
}
