paths:
  /project.info.get:
    post:
      x-toolset: project
      x-safety: read
      summary: Describe the project
      description: "Start here: the project's name, Godot version, main scene, autoloads, input actions and file counts."
      requestBody:
        content:
          application/json:
            example: {}
            schema: {type: object, properties: {}}
      responses:
        '200':
          description: The project at a glance.
          content:
            application/json:
              schema:
                type: object
                required: [root, name]
                properties:
                  root: {type: string, description: The project's folder.}
                  name: {type: string}

  /project.files.list:
    post:
      x-toolset: project
      x-safety: read
      summary: List files
      description: List files with their size and SHA-256, and give the folder's own digest for file_move and file_delete.
      requestBody:
        content:
          application/json:
            example: {glob: '**/*.tscn'}
            schema:
              type: object
              properties:
                path: {type: string, description: A folder. Default res://.}
                glob: {type: string, description: 'Such as *.gd or levels/**/*.{tscn,tres}'}
                limit: {type: integer, minimum: 1}
                cursor: {type: string, description: nextCursor of the page before.}
      responses:
        '200':
          description: A page of files.
          content:
            application/json:
              schema:
                type: object
                required: [path, files]
                properties:
                  path: {type: string}
                  sha256: {type: string, description: The folder's digest.}
                  files: {type: array, items: {$ref: '#/components/schemas/ListedFile'}}
                  nextCursor: {type: string}

components:
  schemas:
    ListedFile:
      type: object
      required: [path, size, sha256]
      properties:
        path: {type: string}
        size: {type: integer, format: int64}
        sha256: {type: string}
