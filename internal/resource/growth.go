package resource

import (
	"godot-mcp/gen/contract"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/project"
)

// CheckGrowth is for after each operation of a batch, since a short one can cut an image into many frames.
func (f *File) CheckGrowth() error {
	if len(f.declared)-f.wasLoaded > contract.MaxNewResources {
		return fault.Invalid("the batch makes more than the limit of %d sub-resources", contract.MaxNewResources).Next("Make fewer, or keep some in files of their own.")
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
