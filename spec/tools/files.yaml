paths:
  /file.get:
    post:
      x-toolset: files
      x-safety: read
      summary: Read a text file
      description: Read a text file, or some of its lines, with its sha256. For a scene, scene_tree_get is shorter.
      requestBody:
        content:
          application/json:
            example: {path: 'res://player.gd'}
            schema:
              type: object
              required: [path]
              properties:
                path: {type: string}
                startLine: {type: integer, minimum: 1}
                endLine: {type: integer, minimum: 1, description: Inclusive.}
                startColumn: {type: integer, minimum: 1, description: Continues a long line.}
      responses:
        '200':
          description: The text.
          content:
            application/json:
              schema:
                type: object
                required: [path, sha256, content, startLine, endLine, totalLines]
                properties:
                  path: {type: string}
                  sha256: {type: string, description: Of the whole file.}
                  content: {type: string, description: The lines with their own ends. A BOM is left out.}
                  startLine: {type: integer}
                  startColumn: {type: integer, description: Where content starts in its first line if not at 1.}
                  endLine: {type: integer, description: The last line in content.}
                  totalLines: {type: integer}
                  nextLine: {type: integer, description: The range did not fit. The next page has this startLine.}
                  nextColumn: {type: integer, description: One line did not fit. The next page has this startColumn.}
                  lineEnds: {type: string, enum: [crlf, mixed], description: Absent for LF.}
                  bom: {type: boolean}

  /file.create:
    post:
      x-toolset: files
      x-safety: mutation
      summary: Create a text file
      description: Create a text file, and its folders. A conflict if the path is taken.
      requestBody:
        content:
          application/json:
            example: {path: 'res://notes.md', content: "# Notes\n"}
            schema:
              type: object
              required: [path, content]
              properties:
                path: {type: string}
                content: {type: string}
      responses: {'200': {$ref: '#/components/responses/Write'}}

  /file.patch:
    post:
      x-toolset: files
      x-safety: mutation
      summary: Change a text file
      description: Change a text file. Send plain LF text; its line ends and BOM are kept.
      requestBody:
        content:
          application/json:
            example:
              path: res://score.gd
              expectedSha256: &hash 9f86d081884c7d659a2feaa0c55ad015a3bf4f1b2b0b822cd15d6c15b0f00a08
              change: {edits: [{startLine: 6, endLine: 6, text: "var total := 10\n"}]}
            schema:
              type: object
              required: [path, expectedSha256, change]
              properties:
                path: {type: string}
                expectedSha256: {$ref: '#/components/schemas/Sha256'}
                change: {$ref: '#/components/schemas/TextChange'}
      responses: {'200': {$ref: '#/components/responses/Write'}}

  /file.move:
    post:
      x-toolset: files
      x-safety: mutation
      summary: Move or rename a file or folder
      description: Move or rename a file or a folder, with its .uid and .import files. References to it follow.
      requestBody:
        content:
          application/json:
            example: {path: 'res://coin.tscn', to: 'res://items/coin.tscn', expectedSha256: *hash}
            schema:
              type: object
              required: [path, to, expectedSha256]
              properties:
                path: {type: string}
                to: {type: string, description: The whole new path.}
                expectedSha256: {$ref: '#/components/schemas/Sha256'}
                updateReferences: {type: boolean, description: Default true.}
      responses: {'200': {$ref: '#/components/responses/Write'}}

  /file.delete:
    post:
      x-toolset: files
      x-safety: destructive
      summary: Delete a file or folder
      description: Delete a file or a folder, with its .uid and .import files, and name what still refers to it.
      requestBody:
        content:
          application/json:
            example: {path: 'res://hud.gd', expectedSha256: *hash, confirm: true}
            schema:
              type: object
              required: [path, expectedSha256]
              properties:
                path: {type: string}
                expectedSha256: {$ref: '#/components/schemas/Sha256'}
      responses: {'200': {$ref: '#/components/responses/Write'}}

components:
  schemas:
    TextChange:
      description: Exactly one field.
      type: object
      minProperties: 1
      maxProperties: 1
      properties:
        content: {type: string, description: The whole new text.}
        edits: {type: array, minItems: 1, x-limit: BatchOperations, items: {$ref: '#/components/schemas/LineEdit'}}
        unifiedDiff: {type: string, description: Hunks are placed by their context.}
        removeBom: {type: boolean}
    LineEdit:
      description: Replaces lines, numbered as before any edit. endLine = startLine - 1 inserts; empty text deletes.
      type: object
      required: [startLine, endLine, text]
      properties:
        startLine: {type: integer, minimum: 1}
        endLine: {type: integer, minimum: 0}
        text: {type: string}
