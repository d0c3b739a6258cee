components:
  responses:
    Write:
      description: What the write changed.
      content: {application/json: {schema: {$ref: '#/components/schemas/WriteResult'}}}
  schemas:
    WriteResult:
      type: object
      required: [idempotencyId, files, diff]
      properties:
        transactionId: {type: string, description: Names the write to journal_revert. A dry run has none.}
        idempotencyId: {type: string}
        sha256: {type: string, description: The new hash of the file that the call named.}
        files: {type: array, items: {$ref: '#/components/schemas/FileChange'}}
        omittedFiles: {type: integer, description: How many files are left out of the list.}
        diff: {type: string, description: A unified diff.}
        dryRun: {type: boolean}
        replayed: {type: boolean, description: The call had been made before and this is its recorded result.}
        backend: {type: string, enum: [headless, editor], description: What applied a batch.}
        editor: {$ref: '#/components/schemas/EditorReceipt'}
        nextOffset: {type: integer, format: int64, description: An upload is unfinished and needs the bytes from here.}
        verdicts: {type: array, items: {$ref: '#/components/schemas/Verdict'}}
        omittedVerdicts: {type: integer, description: How many verdicts are left out of the list.}
        notes: {type: array, items: {type: string}, description: What else the caller should know.}
        omittedNotes: {type: integer, description: How many notes are left out of the list.}
    EditorReceipt:
      description: What the editor did.
      type: object
      required: [scene]
      properties:
        scene: {type: string, description: Empty if no saved scene is edited.}
        action: {type: string, description: 'The action that was made, undone or redone.'}
        historyVersion: {type: integer, description: For editor_undo and editor_redo to expect.}
        digest: {type: string, description: The semantic digest of the scene as the editor now holds it.}
        selected: {type: integer, description: How many nodes are selected.}
        sha256: {type: string, description: The file's hash after a save.}
        tidied: {type: array, items: {type: string}, description: Open scripts whose white space Godot tidied as it saved.}
    FileChange:
      type: object
      required: [path, change]
      properties:
        path: {type: string}
        change: {type: string, enum: [created, modified, moved, deleted]}
        from: {type: string, description: Where a moved file was.}
        sha256: {type: string, description: The new hash. A deleted file has none.}
    Verdict:
      type: object
      required: [index, op, persists]
      properties:
        index: {type: integer}
        op: {type: string}
        node: {type: string, description: The node's path after the operation.}
        persists: {type: boolean, description: Whether the change is in the saved file.}
        reason: {type: string, description: A token that says why not.}
        remedy: {type: string, description: What would make it persist.}
        stored:
          $ref: '#/components/schemas/Properties'
        notes: {type: array, items: {type: string}}
    Sha256:
      x-inline: true
      x-shown: {type: string, description: sha256 from the last read or write.}
      description: The file's sha256 as 64 hex digits, from the last read or write of it. project_files_list gives a folder's.
      type: string
      pattern: '^[0-9a-f]{64}$'
