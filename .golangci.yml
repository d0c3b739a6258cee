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
    # Imports run only downwards; docs/architecture.md has the layers. A layer below the services may
    # import only what it lists. A new package counts as a service until it is given a layer here.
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
        basics:
          files: ["**/internal/{fault,progress,slab}/**", "!$test"]
          list-mode: lax
          deny: *product
        models:
          files: ["**/internal/{binaryformat,classdb,enginelog,gdscript,options,paging,patch,textformat,variant}/**", "!$test"]
          list-mode: lax
          allow:
            - &fault godot-mcp/internal/fault
            - &progress godot-mcp/internal/progress
            - &binaryformat godot-mcp/internal/binaryformat
            - &classdb godot-mcp/internal/classdb
            - &gdscript godot-mcp/internal/gdscript
            - &options godot-mcp/internal/options
            - &paging godot-mcp/internal/paging
            - &patch godot-mcp/internal/patch
            - godot-mcp/internal/slab
            - &textformat godot-mcp/internal/textformat
            - &variant godot-mcp/internal/variant
          deny: *product
        project:
          files: ["**/internal/project/**", "!$test"]
          list-mode: lax
          allow: [*fault, *progress, *binaryformat, *classdb, *gdscript, *options, *paging, *patch, *textformat, *variant]
          deny: *product
        engine:
          files: ["**/internal/{engine,channel}/**", "!$test"]
          list-mode: lax
          allow: [*fault, *progress, *binaryformat, *classdb, *gdscript, *options, *paging, *patch, *textformat, *variant,
            &project godot-mcp/internal/project, &engine godot-mcp/internal/engine]
          deny: *product
        journal:
          files: ["**/internal/{journal,bridge}/**", "!$test"]
          list-mode: lax
          allow: [*fault, *progress, *binaryformat, *classdb, *gdscript, *options, *paging, *patch, *textformat, *variant,
            *project, *engine, &channel godot-mcp/internal/channel, &journal godot-mcp/internal/journal]
          deny: *product
        workspace:
          files: ["**/internal/workspace/**", "!$test"]
          list-mode: lax
          allow: [*fault, *progress, *binaryformat, *classdb, *gdscript, *options, *paging, *patch, *textformat, *variant,
            *project, *engine, *channel, *journal, &bridge godot-mcp/internal/bridge]
          deny: *product
        services:
          files: ["**/internal/**", "!**/internal/{server,relay,present,mcptest}/**", "!$test"]
          list-mode: lax
          deny:
            - {pkg: godot-mcp/internal/tools, desc: imports run only downwards}
            - {pkg: godot-mcp/internal/server, desc: imports run only downwards}
            - {pkg: godot-mcp/internal/relay, desc: imports run only downwards}
            - {pkg: godot-mcp/internal/present, desc: imports run only downwards}
        shipped:
          files: ["$all", "!**/internal/{mcptest,specgen}/**", "!$test"]
          list-mode: lax
          deny:
            - {pkg: godot-mcp/internal/mcptest, desc: it is for tests}
            - {pkg: godot-mcp/internal/testkit, desc: it is for tests}
            - {pkg: godot-mcp/internal/specgen, desc: it runs only at build time}
