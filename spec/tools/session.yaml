# A tool with x-runs: session is about one client's connection, and the server answers it itself.
x-limits:
  JobSeconds: {value: 3600, description: Seconds that a job may take}
  FinishedJobs: {value: 100, description: Finished jobs whose results are kept}
  IdleSessions: {value: 100, description: HTTP sessions with no open request that are kept; the longest unused ends first}

paths:
  /job.get:
    post:
      x-toolset: project
      x-safety: read
      x-runs: session
      summary: Wait for a long call
      description: Wait for a call that went on as a job, and get its result.
      requestBody:
        content:
          application/json:
            example: {jobId: job-k3xq7m2a}
            schema:
              type: object
              required: [jobId]
              properties:
                jobId: {type: string, maxLength: 200}
                wait: {type: boolean, description: Default true.}
                cancel: {type: boolean}
      responses:
        '200':
          description: The job. One that has failed or was cancelled answers with its call's error instead.
          content:
            application/json:
              schema:
                type: object
                required: [jobId, tool, state, seconds]
                properties:
                  jobId: {type: string}
                  tool: {type: string}
                  state: {type: string, enum: [running, done]}
                  seconds: {type: integer, description: How long it has run.}
                  progress: {type: string, description: What it last said that it was doing.}
                  result: {$ref: '#/components/schemas/JobResult'}
                  text: {type: string, description: Stands for the result of a tool that returns images.}

  /toolsets.set:
    post:
      x-toolset: project
      x-safety: read
      x-runs: session
      summary: Turn toolsets on and off
      description: Get more tools, or fewer. With no arguments, list the toolsets and their tools. Offered only under --dynamic-toolsets.
      requestBody:
        content:
          application/json:
            example: {enable: [scenes, files]}
            schema:
              type: object
              properties:
                enable: {type: array, items: {type: string}}
                disable: {type: array, items: {type: string}}
      responses:
        '200':
          description: The toolsets of the profile.
          content:
            application/json:
              schema:
                type: object
                required: [toolsets]
                properties:
                  toolsets: {type: array, items: {$ref: '#/components/schemas/ToolsetState'}}

components:
  schemas:
    ToolsetState:
      type: object
      required: [name, enabled, tools]
      properties:
        name: {type: string}
        enabled: {type: boolean}
        tools: {type: array, items: {type: string}}
    JobResult:
      x-raw: true
      type: object
      description: The tool's own result.
