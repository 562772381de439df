openapi: 3.1.0
info:
  title: Leto
  version: '1'
  license: {name: MIT, identifier: MIT}
  description: The API of letod. Replies may gain members; a request with an unknown member is refused.
security:
- {token: []}
paths:
  /health:
    get:
      summary: Answers 200 when ready, and 503 while starting or stopping.
      security: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {type: object, properties: {status: {type: string}}, required: [status]}
        default: {$ref: '#/components/responses/Error'}
  /metrics:
    get:
      summary: Figures in Prometheus's text format.
      security: []
      responses:
        '200': {description: OK, content: {text/plain: {schema: {type: string}}}}
        default: {$ref: '#/components/responses/Error'}
  /api/v1/sessions:
    post:
      summary: Signs in with a password. The token lasts 14 days.
      security: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties: {user: {type: string}, password: {type: string}}
              required: [user, password]
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/IssuedToken'}}}
        default: {$ref: '#/components/responses/Error'}
  /api/v1/sessions/current:
    delete:
      summary: Revokes the calling token, if it is a session.
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/Done'}}}
        default: {$ref: '#/components/responses/Error'}
  /api/v1/catalog:
    get:
      summary: Everything that the caller may view, short of items.
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/Catalog'}}}
        default: {$ref: '#/components/responses/Error'}
  /api/v1/feed:
    get:
      summary: Held, for up to 25 s, until what the caller may view differs from the tag given.
      parameters:
      - {name: after, in: query, schema: {type: string}}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {type: object, properties: {tag: {type: string}}, required: [tag]}
        default: {$ref: '#/components/responses/Error'}
  /api/v1/namespaces/{namespaceId}:
    get:
      summary: The items of the current release, or of the one given. Needs view.
      parameters:
      - {name: namespaceId, in: path, required: true, schema: {type: string}}
      - {name: release, in: query, schema: {type: integer}}
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/NamespaceState'}}}
        default: {$ref: '#/components/responses/Error'}
  /api/v1/namespaces/{namespaceId}/releases:
    get:
      summary: History, newest first; with a key, the releases that touched it. Needs view.
      parameters:
      - {name: namespaceId, in: path, required: true, schema: {type: string}}
      - {name: key, in: query, schema: {type: string}}
      - {name: before, in: query, schema: {type: integer}}
      - {name: limit, in: query, schema: {type: integer, default: 200}}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: array
                items:
                  type: object
                  properties:
                    release: {$ref: '#/components/schemas/Release'}
                    entry: {oneOf: [{$ref: letoplan.schema.json#/$defs/entry}, {type: 'null'}]}
                  required: [release, entry]
        default: {$ref: '#/components/responses/Error'}
  /api/v1/namespaces/{namespaceId}/releases/{release}:
    get:
      summary: What one release changed. Needs view.
      parameters:
      - {name: namespaceId, in: path, required: true, schema: {type: string}}
      - {name: release, in: path, required: true, schema: {type: integer}}
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: letoplan.schema.json#/$defs/namespace}}}
        default: {$ref: '#/components/responses/Error'}
  /api/v1/previews:
    post:
      summary: What submitting the plan would do now. Writes nothing. Needs view.
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: letoplan.schema.json}}}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                properties:
                  sets: {type: array, items: {$ref: letoplan.schema.json#/$defs/namespace}}
                  conflicts: {type: array, items: {$ref: '#/components/schemas/Conflict'}}
                  submitted: {oneOf: [{$ref: '#/components/schemas/Receipt'}, {type: 'null'}]}
                required: [sets, conflicts, submitted]
        default: {$ref: '#/components/responses/Error'}
  /api/v1/changes:
    post:
      summary: Submits a plan. Sending it again is safe. Needs release, and admin with an emergency's reason.
      parameters:
      - {name: emergency, in: query, schema: {type: string}}
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: letoplan.schema.json}}}
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/Receipt'}}}
        default: {$ref: '#/components/responses/Error'}
  /api/v1/marks:
    get:
      summary: The "meant to differ" marks of an app.
      parameters:
      - {name: app, in: query, required: true, schema: {type: string}}
      responses:
        '200':
          description: OK
          content:
            application/json: {schema: {type: array, items: {$ref: '#/components/schemas/Mark'}}}
        default: {$ref: '#/components/responses/Error'}
    post:
      summary: Sets or clears marks. Needs modify.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                marks: {type: array, items: {$ref: '#/components/schemas/Mark'}}
                marking: {enum: [set, clear]}
              required: [marks, marking]
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/Done'}}}
        default: {$ref: '#/components/responses/Error'}
  /api/v1/environments:
    put:
      summary: Sets the order and protection of environments. Needs admin of everything.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties: {environments: {type: array, items: {$ref: '#/components/schemas/Environment'}}}
              required: [environments]
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/Done'}}}
        default: {$ref: '#/components/responses/Error'}
  /api/v1/approval-rules:
    post:
      summary: Makes APP/ENV require approval, or lifts that. Needs admin of the scope.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                scope: {$ref: '#/components/schemas/Scope'}
                required: {type: boolean, default: true}
              required: [scope]
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/Done'}}}
        default: {$ref: '#/components/responses/Error'}
  /api/v1/proposals:
    get:
      summary: Proposals, newest first.
      parameters:
      - {name: state, in: query, schema: {$ref: '#/components/schemas/ProposalState'}}
      - {name: before, in: query, schema: {type: integer}}
      - {name: limit, in: query, schema: {type: integer, default: 200}}
      responses:
        '200':
          description: OK
          content:
            application/json: {schema: {type: array, items: {$ref: '#/components/schemas/Proposal'}}}
        default: {$ref: '#/components/responses/Error'}
    post:
      summary: Proposes a plan. Sending it again is safe. Needs modify.
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: letoplan.schema.json}}}
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/Proposal'}}}
        default: {$ref: '#/components/responses/Error'}
  /api/v1/proposals/{id}:
    get:
      summary: A proposal and its change. Needs view.
      parameters:
      - {name: id, in: path, required: true, schema: {type: integer}}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                properties:
                  proposal: {$ref: '#/components/schemas/Proposal'}
                  change: {$ref: letoplan.schema.json}
                required: [proposal, change]
        default: {$ref: '#/components/responses/Error'}
    put:
      summary: Replaces the change of the caller's own proposal, which voids its approvals.
      parameters:
      - {name: id, in: path, required: true, schema: {type: integer}}
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: letoplan.schema.json}}}
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/Proposal'}}}
        default: {$ref: '#/components/responses/Error'}
  /api/v1/proposals/{id}/reviews:
    post:
      summary: Comments (modify), approves or rejects (release), or withdraws (its author). An approval gives the fingerprint
        that was read.
      parameters:
      - {name: id, in: path, required: true, schema: {type: integer}}
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                verdict: {enum: [comment, approve, reject, withdraw]}
                text: {type: string}
                fingerprint: {type: string}
              required: [verdict]
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/Proposal'}}}
        default: {$ref: '#/components/responses/Error'}
  /api/v1/proposals/{id}/release:
    post:
      summary: Releases a proposal that still has the fingerprint that was read. Needs release.
      parameters:
      - {name: id, in: path, required: true, schema: {type: integer}}
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties: {fingerprint: {type: string}, emergency: {type: string}}
              required: [fingerprint]
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/Receipt'}}}
        default: {$ref: '#/components/responses/Error'}
  /api/v1/users:
    get:
      summary: The users and grants that the caller administers, and the caller.
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: array
                items:
                  type: object
                  properties:
                    name: {type: string}
                    disabled: {type: boolean}
                    hasPassword: {type: boolean}
                    grants: {type: array, items: {$ref: '#/components/schemas/Grant'}}
                  required: [name, disabled, hasPassword, grants]
        default: {$ref: '#/components/responses/Error'}
    post:
      summary: Adds a user. Needs admin of everything.
      requestBody:
        required: true
        content:
          application/json:
            schema: {type: object, properties: {name: {type: string}}, required: [name]}
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/Done'}}}
        default: {$ref: '#/components/responses/Error'}
  /api/v1/users/{user}/disabled:
    put:
      summary: Disables or enables a user. Needs admin of everything.
      parameters:
      - {name: user, in: path, required: true, schema: {type: string}}
      requestBody:
        required: true
        content:
          application/json:
            schema: {type: object, properties: {disabled: {type: boolean, default: true}}}
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/Done'}}}
        default: {$ref: '#/components/responses/Error'}
  /api/v1/users/{user}/password:
    put:
      summary: Sets a password, as an admin of everything or with the current one.
      parameters:
      - {name: user, in: path, required: true, schema: {type: string}}
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties: {password: {type: string}, currentPassword: {type: string}}
              required: [password]
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/Done'}}}
        default: {$ref: '#/components/responses/Error'}
  /api/v1/users/{user}/grants:
    post:
      summary: Grants a role. Needs admin of the scope.
      parameters:
      - {name: user, in: path, required: true, schema: {type: string}}
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                role: {$ref: '#/components/schemas/Role'}
                scope: {$ref: '#/components/schemas/Scope'}
              required: [role, scope]
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/Done'}}}
        default: {$ref: '#/components/responses/Error'}
    delete:
      summary: Revokes a role. Needs admin of the scope.
      parameters:
      - {name: user, in: path, required: true, schema: {type: string}}
      - name: role
        in: query
        required: true
        schema: {$ref: '#/components/schemas/Role'}
      - name: scope
        in: query
        required: true
        schema: {$ref: '#/components/schemas/Scope'}
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/Done'}}}
        default: {$ref: '#/components/responses/Error'}
  /api/v1/users/{user}/tokens:
    get:
      summary: The caller's tokens, or anyone's for an admin of everything.
      parameters:
      - {name: user, in: path, required: true, schema: {type: string}}
      responses:
        '200':
          description: OK
          content:
            application/json: {schema: {type: array, items: {$ref: '#/components/schemas/Token'}}}
        default: {$ref: '#/components/responses/Error'}
    post:
      summary: Issues a token. Its secret is shown only here.
      parameters:
      - {name: user, in: path, required: true, schema: {type: string}}
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                name: {type: string}
                lifetimeSeconds: {type: integer, default: 7776000, description: 0 for never.}
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/IssuedToken'}}}
        default: {$ref: '#/components/responses/Error'}
  /api/v1/tokens/{id}:
    delete:
      summary: Revokes a token at once.
      parameters:
      - {name: id, in: path, required: true, schema: {type: integer}}
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/Done'}}}
        default: {$ref: '#/components/responses/Error'}
  /api/v1/audit:
    get:
      summary: The audit log, newest first. Needs admin.
      parameters:
      - {name: user, in: query, schema: {type: string}}
      - {name: action, in: query, schema: {type: string}}
      - {name: target, in: query, schema: {type: string}}
      - {name: before, in: query, schema: {type: integer}}
      - {name: limit, in: query, schema: {type: integer, default: 200}}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: array
                items:
                  type: object
                  properties:
                    id: {type: integer}
                    time: {type: string, format: date-time}
                    user: {type: string}
                    source: {type: string}
                    action: {type: string}
                    target: {type: string}
                    detail: {type: string}
                  required: [id, time, user, source, action, target, detail]
        default: {$ref: '#/components/responses/Error'}
  /api/v1/locks:
    get:
      summary: Who holds the store's lock. Needs admin of everything.
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: array
                items:
                  type: object
                  properties: {description: {type: string}, since: {type: string, format: date-time}}
                  required: [description, since]
        default: {$ref: '#/components/responses/Error'}
components:
  securitySchemes: {token: {type: http, scheme: bearer}}
  responses:
    Error:
      description: 400 invalid, 401 unauthenticated, 403 forbidden, 404 not-found, 409 conflict, 429 busy, 500 outcome-unknown,
        503 unavailable. A request that is too slow or too large gets 408, 413 or 431.
      content: {application/json: {schema: {$ref: '#/components/schemas/Error'}}}
  schemas:
    Address: {type: string, description: APP/ENV/CLUSTER/NAMESPACE}
    Scope: {type: string, description: '*, APP, APP/ENV or an address. Any part may be *.'}
    Role: {enum: [view, modify, release, admin]}
    Action: {enum: [edit, create, delete, restore]}
    ValueType: {enum: [string, number, boolean, json]}
    Counts:
      type: object
      properties:
        creates: {type: integer}
        updates: {type: integer}
        deletes: {type: integer}
      required: [creates, updates, deletes]
    Item:
      type: object
      properties:
        key: {type: string}
        value: {type: string}
        comment: {type: string}
        type: {$ref: '#/components/schemas/ValueType'}
      required: [key, value, comment, type]
    Conflict:
      type: object
      properties:
        address: {$ref: '#/components/schemas/Address'}
        key: {type: string}
        base: {oneOf: [{$ref: '#/components/schemas/Item'}, {type: 'null'}]}
        theirs: {oneOf: [{$ref: '#/components/schemas/Item'}, {type: 'null'}]}
        mine: {oneOf: [{$ref: '#/components/schemas/Item'}, {type: 'null'}]}
      required: [address, key, base, theirs, mine]
    Error:
      type: object
      properties:
        error:
          type: object
          properties:
            kind:
              enum: [invalid, not-found, conflict, unauthenticated, forbidden, busy, unavailable, outcome-unknown]
            message: {type: string}
            conflicts: {type: array, items: {$ref: '#/components/schemas/Conflict'}}
          required: [kind, message, conflicts]
      required: [error]
    Release:
      type: object
      properties:
        number: {type: integer}
        author: {type: string}
        time: {type: string, format: date-time}
        title: {type: string}
        origin: {enum: [edit, import, rollback, promotion, drift-repair]}
        changeId: {type: string}
        fingerprint: {type: string}
        counts: {$ref: '#/components/schemas/Counts'}
        emergency:
          type: string
          description: The reason, if it went out without the required approval.
        releasedBy: {type: string, description: 'Who released the author''s proposal, if it was one.'}
      required: [number, author, time, title, origin, changeId, fingerprint, counts, emergency, releasedBy]
    Namespace:
      type: object
      properties:
        id: {type: string}
        address: {$ref: '#/components/schemas/Address'}
        release: {type: integer, description: 0 before the first.}
        itemCount: {type: integer}
        revision: {type: integer}
        deleted: {type: boolean}
        appEpoch: {type: integer, description: Tells its app from a deleted one of the same name.}
      required: [id, address, release, itemCount, revision, deleted, appEpoch]
    NamespaceState:
      type: object
      properties:
        info: {$ref: '#/components/schemas/Namespace'}
        release: {$ref: '#/components/schemas/Release'}
        items:
          type: object
          properties:
            rows:
              type: array
              items:
                type: object
                properties:
                  key: {type: string}
                  value: {type: string}
                  comment: {type: string}
                  type: {$ref: '#/components/schemas/ValueType'}
                  release: {type: integer, description: The release that last changed the row.}
                required: [key, value, release]
            releases:
              type: array
              items:
                type: object
                properties:
                  release: {type: integer}
                  author: {type: string}
                  time: {type: string, format: date-time}
                required: [release, author, time]
          required: [rows, releases]
      required: [info, release, items]
    Receipt:
      type: object
      properties:
        changeId: {type: string}
        fingerprint: {type: string}
        revision: {type: integer}
        repeated:
          type: boolean
          description: The change had been submitted before; nothing was written.
        outcomes:
          type: array
          items:
            type: object
            properties:
              namespaceId: {type: string}
              address: {$ref: '#/components/schemas/Address'}
              action: {$ref: '#/components/schemas/Action'}
              release: {type: integer}
              released: {type: boolean}
              counts: {$ref: '#/components/schemas/Counts'}
            required: [namespaceId, address, action, release, released, counts]
      required: [changeId, fingerprint, revision, repeated, outcomes]
    Environment:
      type: object
      properties: {name: {type: string}, isProtected: {type: boolean}}
      required: [name]
    Grant:
      type: object
      properties:
        role: {$ref: '#/components/schemas/Role'}
        scope: {$ref: '#/components/schemas/Scope'}
        dormant: {type: boolean, description: Its app has been deleted.}
      required: [role, scope, dormant]
    Mark:
      type: object
      properties:
        app: {type: string}
        namespaceName: {type: string}
        key: {type: string}
        reason: {type: string}
        author: {type: string}
        time: {type: string, format: date-time}
      required: [app, namespaceName, key]
    Token:
      type: object
      properties:
        id: {type: integer}
        user: {type: string}
        name: {type: string}
        created: {type: string, format: date-time}
        expires: {oneOf: [{type: string, format: date-time}, {type: 'null'}]}
        session: {type: boolean}
      required: [id, user, name, created, expires, session]
    IssuedToken:
      type: object
      properties: {info: {$ref: '#/components/schemas/Token'}, secret: {type: string}}
      required: [info, secret]
    ProposalState: {enum: [open, released, rejected, withdrawn]}
    Proposal:
      type: object
      properties:
        id: {type: integer}
        state: {$ref: '#/components/schemas/ProposalState'}
        title: {type: string}
        author: {type: string}
        created: {type: string, format: date-time}
        fingerprint: {type: string}
        targets:
          type: array
          items:
            type: object
            properties:
              address: {$ref: '#/components/schemas/Address'}
              namespaceId: {type: string}
              action: {$ref: '#/components/schemas/Action'}
              counts: {$ref: '#/components/schemas/Counts'}
            required: [address, namespaceId, action, counts]
        events:
          type: array
          items:
            type: object
            properties:
              verdict: {enum: [comment, approve, reject, withdraw, revise, release]}
              author: {type: string}
              time: {type: string, format: date-time}
              text: {type: string}
            required: [verdict, author, time, text]
        needsApproval: {type: boolean}
        approvers: {type: array, items: {type: string}}
      required: [id, state, title, author, created, fingerprint, targets, events, needsApproval, approvers]
    Catalog:
      type: object
      properties:
        storeId: {type: string}
        user: {type: string}
        revision: {type: integer}
        namespaces: {type: array, items: {$ref: '#/components/schemas/Namespace'}}
        environments: {type: array, items: {$ref: '#/components/schemas/Environment'}}
        grants: {type: array, items: {$ref: '#/components/schemas/Grant'}}
        approvalRules: {type: array, items: {$ref: '#/components/schemas/Scope'}}
        proposals: {type: array, items: {$ref: '#/components/schemas/Proposal'}}
      required: [storeId, user, revision, namespaces, environments, grants, approvalRules, proposals]
    Done: {type: object, maxProperties: 0}
