# docs/release.md says how to run this.
version: 2
project_name: godot-mcp

builds:
  - main: ./cmd/godot-mcp
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags: ['-s -w -X godot-mcp/internal/server.release=v{{ .Version }}']
    mod_timestamp: '{{ .CommitTimestamp }}'

archives:
  - id: binary
    formats: [tar.gz]
    format_overrides: [{goos: windows, formats: [zip]}]
    files: [LICENSE, README.md, CHANGELOG.md, docs/*.md]

checksum:
  name_template: checksums.txt

changelog:
  disable: true
