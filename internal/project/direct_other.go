//go:build !linux

package project

import (
	"errors"
	"io/fs"
	"os"
)

func (*Root) directStat(Path) (fs.FileInfo, error) { return nil, errors.ErrUnsupported }

func (*Root) directFolder(Path) *os.File { return nil }

func (*Root) directRead(Path, []byte) ([]byte, bool) { return nil, false }

func (*Root) directOpen(Path) (*os.File, int64) { return nil, 0 }
