x-limits:
  AssetBytes: {value: 2147483648, description: Bytes of an asset}
  ChunkBytes: {value: 8388608, description: Bytes of an asset that one call may bring}
  UploadHours: {value: 24, description: Hours that an unfinished upload is kept after its last chunk}

paths:
  /asset.put:
    post:
      x-toolset: files
      x-safety: mutation
      summary: Write a binary file
      description: Write a binary file, usable in a scene at once. Past 8 MiB send chunks, each with offset and the whole file's size and sha256.
      requestBody:
        content:
          application/json:
            example: {path: 'res://dot.png', content: iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==}
            schema:
              type: object
              required: [path, content]
              properties:
                path: {type: string}
                content: {type: string, description: Base64.}
                sha256: {type: string, pattern: '^[0-9a-f]{64}$'}
                size: {type: integer, format: int64, minimum: 0}
                offset: {type: integer, format: int64, minimum: 0}
                expectedSha256: {$ref: '#/components/schemas/Sha256', description: To replace a file.}
      responses: {'200': {$ref: '#/components/responses/Write'}}

  /asset.status:
    post:
      x-toolset: files
      x-safety: read
      summary: Describe an asset
      description: Give a file's sha256, size, image size, upload progress and import state.
      requestBody:
        content:
          application/json:
            example: {path: 'res://icon.svg'}
            schema:
              type: object
              required: [path]
              properties:
                path: {type: string}
                options: {type: boolean, description: List all import options.}
      responses:
        '200':
          description: The asset.
          content:
            application/json:
              schema:
                type: object
                required: [path, exists]
                properties:
                  path: {type: string}
                  exists: {type: boolean, description: False while there is only an upload.}
                  sha256: {type: string}
                  size: {type: integer, format: int64}
                  uid: {type: string}
                  width: {type: integer}
                  height: {type: integer}
                  upload: {$ref: '#/components/schemas/UploadProgress'}
                  import: {$ref: '#/components/schemas/ImportStatus'}
                  notes: {type: array, items: {type: string}}

  /asset.delete:
    post:
      x-toolset: files
      x-safety: destructive
      summary: Delete an asset
      description: Delete an asset with its sidecars, and name what still uses it.
      requestBody:
        content:
          application/json:
            example: {path: 'res://coin.svg', expectedSha256: &hash 9f86d081884c7d659a2feaa0c55ad015a3bf4f1b2b0b822cd15d6c15b0f00a08, confirm: true}
            schema:
              type: object
              required: [path, expectedSha256]
              properties:
                path: {type: string}
                expectedSha256: {$ref: '#/components/schemas/Sha256'}
      responses: {'200': {$ref: '#/components/responses/Write'}}

  /asset.import.patch:
    post:
      x-toolset: files
      x-safety: mutation
      summary: Change how an asset is imported
      description: Change an asset's import options, which asset_status lists.
      requestBody:
        content:
          application/json:
            example: {path: 'res://coin.svg', expectedSha256: *hash, options: {mipmaps/generate: {type: bool, value: true}}}
            schema:
              type: object
              required: [path]
              properties:
                path: {type: string}
                expectedSha256: {$ref: '#/components/schemas/Sha256', description: Of the .import file.}
                importer: {type: string}
                options: {$ref: '#/components/schemas/Properties'}
      responses: {'200': {$ref: '#/components/responses/Write'}}

components:
  schemas:
    UploadProgress:
      type: object
      required: [sha256, size, received, nextOffset, expires]
      properties:
        sha256: {type: string}
        size: {type: integer, format: int64}
        received: {type: integer, format: int64}
        nextOffset: {type: integer, format: int64, description: The first byte that is missing.}
        expires: {type: string, description: When it is cleared unless a chunk comes.}
    ImportStatus:
      description: Absent for a file that Godot does not import.
      type: object
      required: [state, importer]
      properties:
        state: {type: string, enum: [pending, imported, failed]}
        importer: {type: string}
        type: {type: string, description: The class that it loads as.}
        sha256: {type: string, description: Of the .import file if there is one.}
        otherImporters: {type: array, items: {type: string}}
        options: {type: array, items: {$ref: '#/components/schemas/OptionValue'}, description: Those that differ from the default or all.}
        omittedOptions: {type: integer}
