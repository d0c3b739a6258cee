package journal

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"golang.org/x/sys/windows"
)

// syncEntries has nothing to call: Windows does not flush a folder that is open for reading.
func syncEntries(*os.File) error { return nil }

// makePrivate gives the user and the system sole access. Windows ignores modes, so the files inside
// inherit this.
func makePrivate(disk *os.Root, folder string) error {
	user, err := windows.GetCurrentProcessToken().GetTokenUser()
	if err != nil {
		return err
	}
	descriptor, err := windows.SecurityDescriptorFromString("D:P(A;OICI;FA;;;SY)(A;OICI;FA;;;" + user.User.Sid.String() + ")")
	if err != nil {
		return err
	}
	access, _, err := descriptor.DACL()
	if err != nil {
		return err
	}
	return windows.SetNamedSecurityInfo(filepath.Join(disk.Name(), folder), windows.SE_FILE_OBJECT,
		windows.DACL_SECURITY_INFORMATION|windows.PROTECTED_DACL_SECURITY_INFORMATION, nil, nil, access, nil)
}

func copyOwner(*os.File, fs.FileInfo) {}

// hasOtherNames cannot tell: a FileInfo has no count of links here.
func hasOtherNames(fs.FileInfo) bool { return false }

func freeBytes(dir string) (free uint64, err error) {
	name, err := windows.UTF16PtrFromString(dir)
	if err == nil {
		err = windows.GetDiskFreeSpaceEx(name, &free, nil, nil)
	}
	return free, err
}

func isDiskFull(err error) bool {
	return errors.Is(err, errNoRoom) || errors.Is(err, windows.ERROR_DISK_FULL) || errors.Is(err, windows.ERROR_HANDLE_DISK_FULL)
}

func isReadOnlyDisk(err error) bool { return errors.Is(err, windows.ERROR_WRITE_PROTECT) }
