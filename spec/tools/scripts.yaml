x-toolsets:
  scripts: GDScript, shaders and Godot's class reference.

paths:
  /script.create:
    post:
      x-toolset: scripts
      x-safety: mutation
      summary: Create a script
      description: Create a .gd file. Syntax errors refuse it; script_check finds type errors.
      requestBody:
        content:
          application/json:
            example: {path: 'res://spike.gd', content: "extends Area2D\n"}
            schema:
              type: object
              required: [path, content]
              properties:
                path: {type: string}
                content: {type: string}
                allowParseErrors: {type: boolean}
      responses: {'200': {$ref: '#/components/responses/Write'}}

  /script.patch:
    post:
      x-toolset: scripts
      x-safety: mutation
      summary: Change a script
      description: Change a .gd file. Syntax errors refuse it.
      requestBody:
        content:
          application/json:
            example:
              path: res://coin.gd
              expectedSha256: 9f86d081884c7d659a2feaa0c55ad015a3bf4f1b2b0b822cd15d6c15b0f00a08
              change: {edits: [{startLine: 6, endLine: 5, text: "signal taken\n"}]}
            schema:
              type: object
              required: [path, expectedSha256, change]
              properties:
                path: {type: string}
                expectedSha256: {$ref: '#/components/schemas/Sha256'}
                change: {$ref: '#/components/schemas/TextChange'}
                allowParseErrors: {type: boolean}
      responses: {'200': {$ref: '#/components/responses/Write'}}

  /script.check:
    post:
      x-toolset: scripts
      x-safety: read
      summary: Check scripts and shaders
      description: Get Godot's errors and warnings for scripts and shaders, by default all. Runs no project code.
      requestBody:
        content:
          application/json:
            example: {path: 'res://player.gd'}
            schema:
              type: object
              properties:
                path: {type: string, description: A file or folder.}
                paths: {type: array, x-limit: BatchOperations, items: {type: string}}
                cursor: {type: string}
      responses:
        '200':
          description: A page of the diagnostics, errors first.
          content:
            application/json:
              schema:
                type: object
                required: [checked, errors, warnings, diagnostics]
                properties:
                  checked: {type: integer, description: How many files.}
                  errors: {type: integer}
                  warnings: {type: integer}
                  diagnostics: {type: array, items: {$ref: '#/components/schemas/ScriptDiagnostic'}}
                  notes: {type: array, items: {type: string}}
                  nextCursor: {type: string}

  /script.outline.get:
    post:
      x-toolset: scripts
      x-safety: read
      summary: Outline a script
      description: List a script's members with signatures and lines, and its sha256.
      requestBody:
        content:
          application/json:
            example: {path: 'res://player.gd'}
            schema:
              type: object
              required: [path]
              properties:
                path: {type: string}
                cursor: {type: string}
      responses:
        '200':
          description: A page of the members, in the order of the file.
          content:
            application/json:
              schema:
                type: object
                required: [path, sha256, extends, members]
                properties:
                  path: {type: string}
                  sha256: {type: string}
                  className: {type: string}
                  extends: {type: string}
                  tool: {type: boolean}
                  doc: {type: string}
                  members: {type: array, items: {$ref: '#/components/schemas/ScriptMember'}}
                  notes: {type: array, items: {type: string}}
                  nextCursor: {type: string}

  /docs.get:
    post:
      x-toolset: scripts
      x-safety: read
      summary: Read the class reference
      description: Read or search the class reference of this Godot build and of the project's classes.
      requestBody:
        content:
          application/json:
            example: {class: CharacterBody2D, member: move_and_slide}
            schema:
              type: object
              properties:
                class: {type: string}
                member: {type: string, description: 'Without class, a global.'}
                search: {type: string, description: 'Words; within class if given.'}
                cursor: {type: string}
      responses:
        '200':
          description: A class with a line on each of its own members, one member in full, or the best matches.
          content:
            application/json:
              schema:
                type: object
                required: [entries]
                properties:
                  version: {type: string, description: The Godot that the reference comes from.}
                  class: {type: string}
                  path: {type: string, description: The script of a project's class.}
                  inherits: {type: array, items: {type: string}, description: The nearest first.}
                  description: {type: string}
                  entries: {type: array, items: {$ref: '#/components/schemas/DocsEntry'}}
                  notes: {type: array, items: {type: string}}
                  nextCursor: {type: string}

components:
  schemas:
    ScriptDiagnostic:
      type: object
      required: [path, line, severity, message, source]
      properties:
        path: {type: string}
        line: {type: integer}
        column: {type: integer, description: Only a syntax error has one.}
        severity: {type: string, enum: [error, warning]}
        code: {type: string, description: A warning's name for @warning_ignore.}
        message: {type: string}
        hint: {type: string}
        source: {type: string, description: The text of the line.}
    ScriptMember:
      type: object
      required: [kind, name, signature, line, endLine]
      properties:
        kind: {type: string, description: 'signal, enum, constant, property, method or class.'}
        name: {type: string, description: That of an inner class's member is Inner.name.}
        signature: {type: string}
        line: {type: integer, description: Of its first annotation if it has any.}
        endLine: {type: integer}
        doc: {type: string}
    DocsEntry:
      type: object
      required: [class, kind, name, signature]
      properties:
        class: {type: string, description: The class that declares it.}
        kind: {type: string}
        name: {type: string}
        signature: {type: string}
        description: {type: string}
