package binaryformat

import (
	"errors"
	"fmt"
	"io"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/fault"
)

func damage(format string, args ...any) error {
	return fault.Invalid("the binary resource is damaged: %s", fmt.Sprintf(format, args...)).
		Next("Restore the file from version control, or import its source again.")
}

func readError(err error) error {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return damage("it is cut off")
	}
	return err
}

func tooLarge(form string) error {
	return fault.Invalid("%s, the binary resource is larger than the limit of %d bytes", form, contract.MaxTextFileBytes).
		Next("Save its meshes and images to files of their own.")
}

func tooNew(format string, args ...any) error {
	return fault.Unsupported(format, args...).Next("Update godot-mcp, or save the file as .tscn or .tres.")
}
