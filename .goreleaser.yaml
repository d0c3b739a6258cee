# docs/contributing.md says how to run this.
version: 2
project_name: godot-mcp

before:
  # The add-on's zip holds what the binary installs, manifest included, so the binary can update it.
  hooks:
    - sh -c 'rm -rf .cache/addon && mkdir -p .cache/addon && touch .cache/addon/project.godot'
    - go run ./cmd/godot-mcp --project .cache/addon call editor_addon_install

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
  - id: addon
    meta: true
    formats: [zip]
    name_template: '{{ .ProjectName }}_{{ .Version }}_addon'
    files:
      - {src: .cache/addon/addons/godot_mcp, dst: addons/godot_mcp}

checksum:
  name_template: checksums.txt

changelog:
  disable: true

# The archives are left in dist/, and nothing is uploaded.
release:
  disable: true
