paths:
  /project.info.get:
    post:
      x-toolset: project
      x-safety: read
      summary: Describe the project
      description: "Start here: the project's name, Godot version, main scene, autoloads, input actions, classes, scenes and file counts."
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
                required: [root, name, renderer, windowWidth, windowHeight, kinds]
                properties:
                  root: {type: string, description: The project's folder.}
                  name: {type: string}
                  godotVersion: {type: string, description: The version that the project declares.}
                  renderer: {type: string}
                  mainScene: {type: string}
                  windowWidth: {type: integer}
                  windowHeight: {type: integer}
                  autoloads: {type: array, items: {$ref: '#/components/schemas/Autoload'}, description: In the order they load.}
                  omittedAutoloads: {type: integer}
                  inputActions: {type: array, items: {type: string}}
                  omittedInputActions: {type: integer}
                  plugins: {type: array, items: {type: string}, description: The enabled editor plugins.}
                  omittedPlugins: {type: integer}
                  classNames: {type: array, items: {type: string}, description: The global classes of the project's scripts.}
                  omittedClassNames: {type: integer}
                  scenes: {type: array, items: {type: string}, description: Those outside addons/ with the nearest to the top first.}
                  omittedScenes: {type: integer}
                  kinds: {type: array, items: {$ref: '#/components/schemas/FileCount'}, description: Files by kind.}
                  folders: {type: array, items: {$ref: '#/components/schemas/FileCount'}, description: The top folders with the fullest first.}
                  omittedFolders: {type: integer}
                  godot: {$ref: '#/components/schemas/FoundGodot'}
                  notes: {type: array, items: {type: string}}

  /project.files.list:
    post:
      x-toolset: project
      x-safety: read
      summary: List files
      description: List the files at any depth of a folder with their sha256, and give the folder's own for file_move and file_delete.
      requestBody:
        content:
          application/json:
            example: {glob: '**/*.tscn'}
            schema:
              type: object
              properties:
                path: {type: string, description: A folder. Default res://.}
                glob: {type: string, maxLength: 1024, description: 'Such as *.gd (any depth) or levels/**/*.{tscn,tres}'}
                sidecars: {type: boolean, description: Also .uid and .import files.}
                digest: {type: boolean, description: Hash even a huge folder.}
                limit: {type: integer, minimum: 1, description: Default 100.}
                cursor: {type: string, description: nextCursor of the page before.}
      responses:
        '200':
          description: A page of files.
          content:
            application/json:
              schema:
                type: object
                required: [path, total, files]
                properties:
                  path: {type: string}
                  sha256: {type: string, description: The digest of every file in the folder whatever the glob. The root has none.}
                  total: {type: integer, description: The matching files of all pages.}
                  files: {type: array, items: {$ref: '#/components/schemas/ListedFile'}}
                  nextCursor: {type: string}
                  notes: {type: array, items: {type: string}}

components:
  schemas:
    Autoload:
      type: object
      required: [name, path]
      properties:
        name: {type: string}
        path: {type: string}
    FileCount:
      type: object
      required: [name, files]
      properties:
        name: {type: string}
        files: {type: integer}
    FoundGodot:
      description: The Godot that the server uses. Without one a note says how to supply it.
      type: object
      required: [path, version]
      properties:
        path: {type: string}
        version: {type: string}
    ListedFile:
      type: object
      required: [path, size, sha256]
      properties:
        path: {type: string}
        size: {type: integer, format: int64}
        sha256: {type: string}
