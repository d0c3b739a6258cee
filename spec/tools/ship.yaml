x-toolsets:
  ship: Tests and exports.

paths:
  /export.preset.patch:
    post:
      x-toolset: ship
      x-safety: mutation
      summary: Create or change an export preset
      description: Create or change a preset in export_presets.cfg. options are its keys, such as exclude_filter or binary_format/embed_pck.
      requestBody:
        content:
          application/json:
            example: {name: Linux, platform: Linux, options: {binary_format/embed_pck: {type: bool, value: true}}}
            schema:
              type: object
              required: [name]
              properties:
                name: {type: string, minLength: 1, maxLength: 200}
                platform: {type: string, description: 'For a new one: Linux, Windows Desktop, macOS, Web, Android or iOS.'}
                options: {$ref: '#/components/schemas/Properties'}
                expectedSha256: {$ref: '#/components/schemas/Sha256', description: If the file exists.}
      responses: {'200': {$ref: '#/components/responses/Write'}}

  /export.run:
    post:
      x-toolset: ship
      x-safety: runtime
      summary: Export the game
      description: Export a build or a pack with a preset. It replaces only files that it made.
      requestBody:
        content:
          application/json:
            example: {preset: Linux}
            schema:
              type: object
              properties:
                preset: {type: string}
                path: {type: string, description: Default the preset's export_path.}
                mode: {type: string, enum: [release, debug, pack]}
                allowErrors: {type: boolean}
      responses:
        '200':
          description: What the export made.
          content:
            application/json:
              schema:
                type: object
                required: [preset, mode, path, location, files]
                properties:
                  preset: {type: string}
                  mode: {type: string}
                  path: {type: string, description: The build or the pack.}
                  location: {type: string, description: Its path on the disk.}
                  files: {type: array, items: {$ref: '#/components/schemas/ListedFile'}, description: A folder counts as one.}
                  omittedFiles: {type: integer}
                  errors: {type: array, items: {type: string}, description: What Godot printed though the build was kept.}
                  notes: {type: array, items: {type: string}}

  /test.run:
    post:
      x-toolset: ship
      x-safety: runtime
      summary: Run the project's tests
      description: Run the GUT or gdUnit4 tests, and give each failure with its file and line.
      requestBody:
        content:
          application/json:
            example: {paths: ['res://test/unit'], test: jump}
            schema:
              type: object
              properties:
                paths: {type: array, maxItems: 1000, items: {type: string}, description: Scripts or folders. Default all.}
                test: {type: string, maxLength: 200, description: Part of a test's name.}
                framework: {type: string, enum: [gut, gdunit4]}
                headless: {type: boolean, description: Default true.}
                timeoutSeconds: {type: integer, minimum: 1, maximum: 3000, description: Default 300.}
      responses:
        '200':
          description: How the tests went.
          content:
            application/json:
              schema:
                type: object
                required: [framework, outcome, passed, failed, skipped]
                properties:
                  framework: {type: string}
                  outcome: {type: string, enum: [passed, failed, no_tests, crashed, timed_out]}
                  passed: {type: integer}
                  failed: {type: integer}
                  skipped: {type: integer, description: Also pending tests and those that assert nothing.}
                  failures: {type: array, items: {$ref: '#/components/schemas/TestFailure'}}
                  omittedFailures: {type: integer}
                  errors: {type: array, items: {type: string}, description: The first errors that Godot printed.}
                  output: {type: string, description: The end of the output where nothing else explains the outcome.}
                  notes: {type: array, items: {type: string}}

components:
  schemas:
    TestFailure:
      type: object
      required: [file, message]
      properties:
        test: {type: string, description: Absent for a script that did not load.}
        file: {type: string, description: Where it failed. For a script error that may be the code under test.}
        line: {type: integer}
        message: {type: string}
