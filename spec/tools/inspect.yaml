paths:
  /project.references.get:
    post:
      x-toolset: project
      x-safety: read
      summary: Find references
      description: List who uses a file or folder, and what it uses, by path, UID, class_name or autoload name.
      requestBody:
        content:
          application/json:
            example: {path: 'res://player.gd'}
            schema:
              type: object
              required: [path]
              properties:
                path: {type: string}
                direction: {type: string, enum: [usedBy, uses], description: Default both.}
                limit: &limit {type: integer, minimum: 1}
                cursor: &cursor {type: string, maxLength: 20}
      responses:
        '200':
          description: A page of references.
          content:
            application/json:
              schema:
                type: object
                required: [path, usedBy, uses]
                properties:
                  path: {type: string}
                  uid: {type: string}
                  missing: {type: boolean, description: Nothing is at the path.}
                  totalUsedBy: {type: integer, description: Of all pages. Absent if it was not asked for.}
                  totalUses: {type: integer}
                  usedBy: {type: array, items: {$ref: '#/components/schemas/FileReference'}}
                  uses: {type: array, items: {$ref: '#/components/schemas/FileReference'}}
                  nextCursor: {type: string}
                  notes: {type: array, items: {type: string}}

  /project.search:
    post:
      x-toolset: project
      x-safety: read
      summary: Search text or nodes
      description: Find lines by text, or find nodes in all scenes by any of type, group, script and name.
      requestBody:
        content:
          application/json:
            example: {text: collected, glob: '*.gd'}
            schema:
              type: object
              properties:
                text: {type: string, minLength: 1, maxLength: 4096}
                regex: {type: boolean}
                ignoreCase: {type: boolean}
                type: {type: string, minLength: 1, description: A class or class_name; subclasses match.}
                group: {type: string, minLength: 1}
                script: {type: string, minLength: 1}
                name: {type: string, minLength: 1, maxLength: 1024, description: May hold *.}
                path: {type: string, description: Only this folder or file.}
                glob: {type: string, maxLength: 1024}
                limit: *limit
                cursor: *cursor
      responses:
        '200':
          description: A page of matches.
          content:
            application/json:
              schema:
                type: object
                required: [total, files, matches]
                properties:
                  total: {type: integer, description: The matches of all pages.}
                  files: {type: integer, description: How many files have any.}
                  matches: {type: array, items: {$ref: '#/components/schemas/SearchMatch'}}
                  nextCursor: {type: string}
                  notes: {type: array, items: {type: string}}

  /project.check:
    post:
      x-toolset: project
      x-safety: read
      summary: Check the project
      description: Find broken references, UID clashes, syntax errors, connections to missing methods, node paths that lead nowhere and undefined input actions. Runs no code.
      requestBody:
        content:
          application/json:
            example: {}
            schema:
              type: object
              properties:
                path: {type: string, description: Only this folder or file.}
                limit: *limit
                cursor: *cursor
      responses:
        '200':
          description: A page of problems, errors first.
          content:
            application/json:
              schema:
                type: object
                required: [files, errors, warnings, problems]
                properties:
                  files: {type: integer, description: How many files were checked.}
                  errors: {type: integer, description: Of all pages.}
                  warnings: {type: integer}
                  problems: {type: array, items: {$ref: '#/components/schemas/ProjectProblem'}}
                  nextCursor: {type: string}
                  notes: {type: array, items: {type: string}}

components:
  schemas:
    FileReference:
      type: object
      required: [from, kind, to]
      properties:
        from: {type: string}
        line: {type: integer, description: A binary file has none.}
        kind: {type: string, description: 'resource, preload, extends, load, icon, include, setting, import, asset, text, class or autoload.'}
        to: {type: string, description: What Godot would load.}
        written: {type: string, description: What the file says if that is not the path.}
        missing: {type: boolean}
    SearchMatch:
      type: object
      required: [path]
      properties:
        path: {type: string}
        line: {type: integer}
        text: {type: string, description: The line or the part of it around the match.}
        node: {type: string, description: The path from the scene's root.}
        type: {type: string}
        script: {type: string}
        instance: {type: string}
    ProjectProblem:
      type: object
      required: [severity, kind, path, message]
      properties:
        severity: {type: string, enum: [error, warning]}
        kind:
          type: string
          enum: [broken_reference, duplicate_uid, mismatched_uid, duplicate_class, syntax_error, missing_method, missing_signal, unresolved_node_path, undefined_action]
        path: {type: string}
        line: {type: integer}
        message: {type: string}
