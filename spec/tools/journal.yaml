paths:
  /journal.list:
    post:
      x-toolset: journal
      x-safety: read
      summary: List past writes
      description: List past writes, newest first, with their files and state. Shows any quarantine.
      requestBody:
        content:
          application/json:
            example: {limit: 5}
            schema:
              type: object
              properties:
                path: {type: string, description: Only writes to this file.}
                limit: {type: integer, minimum: 1, description: Default 20.}
                cursor: {type: string, description: nextCursor of the page before.}
      responses:
        '200':
          description: A page of the history.
          content:
            application/json:
              schema:
                type: object
                required: [transactions]
                properties:
                  transactions: {type: array, items: {$ref: '#/components/schemas/Transaction'}}
                  nextCursor: {type: string}
                  notes: {type: array, items: {type: string}}

  /journal.revert:
    post:
      x-toolset: journal
      x-safety: mutation
      summary: Undo a write
      description: Undo a past write as a new one. A conflict if its files have changed since.
      requestBody:
        content:
          application/json:
            example: {transactionId: tx-12-9f3a}
            schema:
              type: object
              required: [transactionId]
              properties:
                transactionId: {type: string, description: From the write's result or journal_list.}
      responses: {'200': {$ref: '#/components/responses/Write'}}

  /journal.resolve:
    post:
      x-toolset: journal
      x-safety: destructive
      summary: Lift a quarantine
      description: Settle an interrupted write that blocks others. What it overwrites is kept for journal_revert.
      requestBody:
        content:
          application/json:
            example: {transactionId: tx-12-9f3a, resolution: keep, confirm: true}
            schema:
              type: object
              required: [transactionId, resolution]
              properties:
                transactionId: {type: string}
                resolution:
                  type: string
                  enum: [keep, rollback, complete]
                  description: keep the files as they are, rollback to before the write, or complete it.
      responses: {'200': {$ref: '#/components/responses/Write'}}

components:
  schemas:
    Transaction:
      type: object
      required: [transactionId, idempotencyId, tool, time, state, files]
      properties:
        transactionId: {type: string}
        idempotencyId: {type: string}
        tool: {type: string}
        time: {type: string, description: 'RFC 3339, in UTC.'}
        state: {type: string, enum: [pending, committed, aborted, quarantined, resolved, unresolved]}
        files: {type: array, items: {$ref: '#/components/schemas/FileChange'}}
        omittedFiles: {type: integer}
        reverts: {type: string, description: The transaction that this one undid.}
        resolves: {type: string, description: The quarantined transaction that this one settled.}
