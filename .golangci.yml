version: "2"

run:
  tests: true

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [godot-mcp]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

linters:
  default: standard # errcheck, govet, ineffassign, staticcheck, unused
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - durationcheck
    - errorlint
    - gocheckcompilerdirectives
    - gocritic
    - intrange
    - nilnesserr
    - nolintlint
    - unconvert
    - usestdlibvars
    - wastedassign
  exclusions:
    generated: strict
    presets: [std-error-handling]
  settings:
    errorlint:
      errorf: false # %v is how a cause is quoted without becoming the error's code.
    gocritic:
      disabled-checks: [appendAssign, argOrder, badCond, ifElseChain, singleCaseSwitch]
    govet:
      enable: [nilness, unusedwrite]
    nolintlint:
      require-explanation: true
      require-specific: true
    staticcheck:
      checks: [all, -QF*]
    # Imports run only downwards; docs/architecture.md has the layers. A new package counts as a
    # service, and needs no entry here.
    depguard:
      rules:
        generated:
          files: ["**/gen/**", "**/addon/*.go", "!$test"]
          list-mode: lax
          deny: &product
            - {pkg: godot-mcp/internal, desc: imports run only downwards}
        generator:
          files: ["**/internal/specgen/**", "!$test"]
          list-mode: lax
          allow: [godot-mcp/internal/specgen]
          deny:
            - {pkg: godot-mcp/, desc: the generator must build while its output does not}
        fault:
          files: ["**/internal/fault/**", "**/internal/progress/**", "!$test"]
          list-mode: lax
          deny: *product
        variant:
          files: ["**/internal/variant/**", "**/internal/patch/**", "!$test"]
          list-mode: lax
          allow: [godot-mcp/internal/fault]
          deny: *product
        models:
          files: ["**/internal/binaryformat/**", "**/internal/classdb/**", "**/internal/gdscript/**", "**/internal/textformat/**", "!$test"]
          list-mode: lax
          allow: [godot-mcp/internal/fault, godot-mcp/internal/textformat, godot-mcp/internal/variant]
          deny: *product
        project:
          files: ["**/internal/project/**", "**/internal/engine/**", "!$test"]
          list-mode: lax
          deny:
            - {pkg: godot-mcp/internal/journal$, desc: imports run only downwards}
            - {pkg: godot-mcp/internal/bridge$, desc: imports run only downwards}
            - &workspace {pkg: godot-mcp/internal/workspace$, desc: imports run only downwards}
        engine:
          files: ["**/internal/project/**", "!$test"]
          list-mode: lax
          deny:
            - {pkg: godot-mcp/internal/engine, desc: imports run only downwards}
        journal:
          files: ["**/internal/journal/**", "**/internal/bridge/**", "!$test"]
          list-mode: lax
          deny: [*workspace]
        services:
          files: ["**/internal/**", "!**/internal/tools/**", "!**/internal/server/**", "!**/internal/mcptest/**", "!**/internal/bench/**", "!$test"]
          list-mode: lax
          deny:
            - {pkg: godot-mcp/internal/tools, desc: imports run only downwards}
            - {pkg: godot-mcp/internal/server, desc: imports run only downwards}
        shipped:
          files: ["$all", "!**/internal/mcptest/**", "!**/internal/bench/**", "!$test"]
          list-mode: lax
          deny:
            - {pkg: godot-mcp/internal/mcptest, desc: it is for tests}
            - {pkg: godot-mcp/internal/testkit, desc: it is for tests}
