// Package safety proves the promises of docs/safety.md on the real binary: under kills, power cuts,
// failing disks, other programs and folders that came with someone else's project.
package safety
