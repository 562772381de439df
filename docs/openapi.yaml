openapi: 3.1.0
info:
  title: Leto
  version: '1'
  license: {name: MIT, identifier: MIT}
  description: The API of letod. Replies may gain members; a request with an unknown member is refused.
    Apollo's protocols are not described here.
tags:
- {name: sso, description: Works only on a server that has an OpenID Connect provider.}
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
      summary: Signs in with a local password, or one of the directory. The token lasts 14 days.
      description: 403 means that the password is right, but an admin has set it, so newPassword is needed.
      security: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties: {user: {type: string}, password: {type: string}, newPassword: {type: string}}
              required: [user, password]
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/IssuedToken'}}}
        default: {$ref: '#/components/responses/Error'}
  /api/v1/sign-in:
    get:
      summary: How one can sign in, besides with a local password or a token.
      security: []
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/SignInMethods'}}}
        default: {$ref: '#/components/responses/Error'}
  /api/v1/sign-in/browser:
    post:
      summary: Begins the code flow. It ends at http://127.0.0.1:PORT/, with state, and code or error.
      tags: [sso]
      security: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                challenge: {type: string, description: PKCE's S256 challenge.}
                port: {type: integer, minimum: 1024, maximum: 65535}
              required: [challenge, port]
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/BrowserSignIn'}}}
        default: {$ref: '#/components/responses/Error'}
  /api/v1/sign-in/browser/session:
    post:
      summary: Gives a session token for the code.
      tags: [sso]
      security: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                code: {type: string}
                verifier: {type: string, description: What the challenge was made of.}
              required: [code, verifier]
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/IssuedToken'}}}
        default: {$ref: '#/components/responses/Error'}
  /api/v1/sign-in/device:
    post:
      summary: Begins the device flow.
      tags: [sso]
      security: []
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/Done'}
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/DeviceSignIn'}}}
        default: {$ref: '#/components/responses/Error'}
  /api/v1/sign-in/device/session:
    post:
      summary: Gives a session token once the person has agreed.
      tags: [sso]
      security: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                deviceCode: {type: string}
              required: [deviceCode]
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/DevicePoll'}}}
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
      parameters:
      - {name: scope, in: query, schema: {$ref: '#/components/schemas/Scope'}, description: 'Only these namespaces, and no proposals.'}
      - {name: since, in: query, schema: {type: integer}, description: The revision of a catalog that the caller holds.}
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
                    endsPageEarly:
                      type: boolean
                      description: The page ends here because of its size. Ask for the releases before this one.
                  required: [release, entry, endsPageEarly]
        default: {$ref: '#/components/responses/Error'}
  /api/v1/namespaces/{namespaceId}/releases/{release}:
    get:
      summary: What one release changed; of a document, its keys and hunks. Needs view.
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
                  findings: {type: array, items: {$ref: '#/components/schemas/Finding'}}
                required: [sets, conflicts, submitted, findings]
        default: {$ref: '#/components/responses/Error'}
  /api/v1/changes:
    get:
      summary: The changes that the caller may view, newest first. A page can be short or empty and still have a next.
      parameters:
      - {name: scope, in: query, schema: {$ref: '#/components/schemas/Scope'}}
      - {name: since, in: query, schema: {type: string, format: date-time}}
      - {name: until, in: query, schema: {type: string, format: date-time}}
      - {name: person, in: query, schema: {type: string}}
      - {name: key, in: query, schema: {type: string}}
      - {name: before, in: query, schema: {type: integer}, description: The next of the page before.}
      - {name: limit, in: query, schema: {type: integer, default: 200}}
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/ChangeList'}}}
        default: {$ref: '#/components/responses/Error'}
    post:
      summary: Submits a plan. Sending it again is safe. Needs release, and admin with an emergency's reason.
      description: If an open, approved proposal has the same content under any id, this releases that proposal.
      parameters:
      - {name: emergency, in: query, schema: {type: string}}
      - {name: accept, in: query, schema: {$ref: '#/components/schemas/Consent'}}
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: letoplan.schema.json}}}
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/Receipt'}}}
        default: {$ref: '#/components/responses/Error'}
  /api/v1/changes/{changeId}:
    get:
      summary: One change with its diff, in the namespaces that the caller may view.
      parameters:
      - {name: changeId, in: path, required: true, schema: {type: string}, description: 'The id, or 8 characters or more of it.'}
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/RecordedChange'}}}
        default: {$ref: '#/components/responses/Error'}
  /api/v1/changes/{changeId}/revert:
    get:
      summary: The plan that undoes the change and keeps later ones. It writes nothing.
      parameters:
      - {name: changeId, in: path, required: true, schema: {type: string}, description: 'The id, or 8 characters or more of it.'}
      - {name: scope, in: query, schema: {$ref: '#/components/schemas/Scope'}}
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/Reversal'}}}
        default: {$ref: '#/components/responses/Error'}
  /api/v1/releases:
    get:
      summary: The namespaces that existed at a time, each with its release then.
      parameters:
      - {name: scope, in: query, required: true, schema: {$ref: '#/components/schemas/Scope'}}
      - {name: time, in: query, required: true, schema: {type: string, format: date-time}}
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {type: array, items: {$ref: '#/components/schemas/ReleaseAt'}}}}
        default: {$ref: '#/components/responses/Error'}
  /api/v1/rollback:
    get:
      summary: The plan that makes the scope as it was at a time. It writes nothing.
      parameters:
      - {name: scope, in: query, required: true, schema: {$ref: '#/components/schemas/Scope'}}
      - {name: time, in: query, required: true, schema: {type: string, format: date-time}}
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/Reversal'}}}
        default: {$ref: '#/components/responses/Error'}
  /api/v1/retention:
    get:
      summary: How long receipts, closed proposals and audit records are kept. Needs admin of everything.
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {type: array, items: {$ref: '#/components/schemas/Retention'}}}}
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
    get:
      summary: The approval rules that concern what the caller may view.
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {type: array, items: {$ref: '#/components/schemas/ApprovalRule'}}}}
        default: {$ref: '#/components/responses/Error'}
    post:
      summary: Makes APP/ENV require approval, or lifts that. It replaces the rule for exactly that scope. Needs admin of it.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                scope: {$ref: '#/components/schemas/Scope'}
                required: {type: boolean, default: true}
                count: {type: integer, default: 1, minimum: 1, maximum: 10}
                group: {type: string, description: 'If not empty, only this group''s members count.'}
              required: [scope]
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/ScopeMatch'}}}
        default: {$ref: '#/components/responses/Error'}
  /api/v1/freezes:
    post:
      summary: Lets only emergencies be released in a scope, for a time. The catalog lists freezes. Needs admin of the scope.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                scope: {$ref: '#/components/schemas/Scope'}
                until: {type: string, format: date-time}
                from: {oneOf: [{type: string, format: date-time}, {type: 'null'}], description: Now unless given.}
                reason: {type: string}
              required: [scope, until]
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/NewFreeze'}}}
        default: {$ref: '#/components/responses/Error'}
  /api/v1/freezes/{id}:
    delete:
      summary: Lifts a freeze. Needs admin of its scope.
      parameters:
      - {name: id, in: path, required: true, schema: {type: integer}}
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
      description: If an open proposal has the same content under any id, that one is the reply.
      parameters:
      - {name: accept, in: query, schema: {$ref: '#/components/schemas/Consent'}}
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
      - {name: accept, in: query, schema: {$ref: '#/components/schemas/Consent'}}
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
        that was read, and cannot come from a service account.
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
              properties: {fingerprint: {type: string}, emergency: {type: string}, accept: {$ref: '#/components/schemas/Consent'}}
              required: [fingerprint]
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/Receipt'}}}
        default: {$ref: '#/components/responses/Error'}
  /api/v1/users:
    get:
      summary: The users and grants within the scopes where the caller is an auditor or admin, and the caller.
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {type: array, items: {$ref: '#/components/schemas/User'}}}}
        default: {$ref: '#/components/responses/Error'}
    post:
      summary: Adds a user. Needs admin of everything.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                name: {type: string, description: A name or an email address.}
                service: {type: boolean, default: false}
              required: [name]
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/Done'}}}
        default: {$ref: '#/components/responses/Error'}
  /api/v1/users/{user}/service:
    put:
      summary: Turns a local user into a service account, for good. Needs admin of everything.
      parameters:
      - {name: user, in: path, required: true, schema: {type: string}}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/Done'}
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/Done'}}}
        default: {$ref: '#/components/responses/Error'}
  /api/v1/users/{user}/disabled:
    put:
      summary: Disables or enables a user. Disabling revokes their tokens for good. Needs admin of everything.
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
          content: {application/json: {schema: {$ref: '#/components/schemas/LeftBehind'}}}
        default: {$ref: '#/components/responses/Error'}
  /api/v1/users/{user}/password:
    put:
      summary: Sets a password, as an admin of everything or with the current one. One that another sets must be replaced at sign-in.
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
      - {name: user, in: path, required: true, schema: {type: string}, description: 'A user, or @ and a group.'}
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
          content: {application/json: {schema: {$ref: '#/components/schemas/ScopeMatch'}}}
        default: {$ref: '#/components/responses/Error'}
    delete:
      summary: Revokes a role. Needs admin of the scope.
      parameters:
      - {name: user, in: path, required: true, schema: {type: string}, description: 'A user, or @ and a group.'}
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
  /api/v1/groups:
    get:
      summary: The caller's groups; all for an auditor or admin, with their members if that role is on everything.
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {type: array, items: {$ref: '#/components/schemas/Group'}}}}
        default: {$ref: '#/components/responses/Error'}
    post:
      summary: Adds a group. Needs admin of everything.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                name: {type: string}
                providerGroup: {type: string, description: 'The identity provider''s name or id of a group, or a DN. Empty for a local group.'}
              required: [name]
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/Done'}}}
        default: {$ref: '#/components/responses/Error'}
  /api/v1/groups/{group}:
    delete:
      summary: Removes a group and its grants, unless an approval rule names it. Needs admin of everything.
      parameters:
      - {name: group, in: path, required: true, schema: {type: string}}
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/Done'}}}
        default: {$ref: '#/components/responses/Error'}
  /api/v1/groups/{group}/members:
    post:
      summary: Adds users to a local group, or takes them out. Needs admin of everything.
      parameters:
      - {name: group, in: path, required: true, schema: {type: string}}
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                users: {type: array, items: {type: string}}
                join: {type: boolean, default: true}
              required: [users]
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/Done'}}}
        default: {$ref: '#/components/responses/Error'}
  /api/v1/users/{user}/tokens:
    get:
      summary: The caller's tokens, or anyone's for an auditor or admin of everything.
      parameters:
      - {name: user, in: path, required: true, schema: {type: string}}
      responses:
        '200':
          description: OK
          content:
            application/json: {schema: {type: array, items: {$ref: '#/components/schemas/Token'}}}
        default: {$ref: '#/components/responses/Error'}
    post:
      summary: Issues a token. Its secret is shown only here. A narrowed token cannot do this.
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
                role: {oneOf: [{$ref: '#/components/schemas/Role'}, {type: 'null'}], description: It has its user's rights only up to this role.}
                scope: {oneOf: [{$ref: '#/components/schemas/Scope'}, {type: 'null'}], description: It has them only within this scope.}
                reveals: {type: [boolean, 'null'], description: 'Unless given, only a person''s token with no role and no scope reveals secrets.'}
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
      summary: The audit log within the scopes of the caller's role, newest first. Needs audit or admin.
      parameters:
      - {name: user, in: query, schema: {type: string}}
      - {name: action, in: query, schema: {type: string}}
      - {name: target, in: query, schema: {type: string}, description: Any part may be *.}
      - {name: since, in: query, schema: {type: string, format: date-time}}
      - {name: until, in: query, schema: {type: string, format: date-time}}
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
  /api/v1/namespaces/{namespaceId}/gray:
    get:
      summary: The namespace's gray change, or null. Needs view.
      parameters:
      - {name: namespaceId, in: path, required: true, schema: {type: string}}
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {oneOf: [{$ref: '#/components/schemas/Gray'}, {type: 'null'}]}}}
        default: {$ref: '#/components/responses/Error'}
  /api/v1/public-namespaces:
    post:
      summary: Submits the change that makes a namespace's name public, or private again. Needs admin of the app.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                app: {type: string}
                name: {type: string}
                isPublic: {type: boolean, default: true}
                accept: {$ref: '#/components/schemas/Consent'}
              required: [app, name]
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/Done'}}}
        default: {$ref: '#/components/responses/Error'}
  /api/v1/inherited:
    get:
      summary: The release of the public namespace that an address overrides, or null. Needs view.
      parameters:
      - {name: address, in: query, required: true, schema: {$ref: '#/components/schemas/Address'}}
      responses:
        '200':
          description: OK
          content:
            application/json: {schema: {oneOf: [{$ref: '#/components/schemas/NamespaceState'}, {type: 'null'}]}}
        default: {$ref: '#/components/responses/Error'}
  /api/v1/served:
    get:
      summary: >-
        What a client at the address gets if no gray change chooses it, with secrets sealed. Needs view, also on the
        cluster that supplies it.
      parameters:
      - {name: address, in: query, required: true, schema: {$ref: '#/components/schemas/Address'}}
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/NamespaceState'}}}
        default: {$ref: '#/components/responses/Error'}
  /api/v1/access-keys:
    get:
      summary: The access keys in the scope whose APP/ENV the caller may view.
      parameters:
      - {name: scope, in: query, required: true, schema: {$ref: '#/components/schemas/Scope'}}
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {type: array, items: {$ref: '#/components/schemas/AccessKey'}}}}
        default: {$ref: '#/components/responses/Error'}
    post:
      summary: Creates an access key. Its secret is shown only here. Needs release on APP/ENV, and a token that may reveal.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                app: {type: string}
                env: {type: string}
                mode: {$ref: '#/components/schemas/KeyMode'}
                name: {type: string}
                secret: {type: string, description: 'One that applications have already. If empty, a random one.'}
                propose: {type: boolean, description: 'Where approval is required, the key waits for it. Without this or an emergency, it is refused there.'}
                emergency: {type: string, description: An admin's reason for making it without that approval.}
              required: [app, env, mode]
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                properties: {key: {$ref: '#/components/schemas/AccessKey'}, secret: {type: string}}
                required: [key, secret]
        default: {$ref: '#/components/responses/Error'}
  /api/v1/access-keys/{id}:
    delete:
      summary: Deletes an access key. Needs release on its APP/ENV.
      parameters:
      - {name: id, in: path, required: true, schema: {type: integer}}
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/Done'}}}
        default: {$ref: '#/components/responses/Error'}
  /api/v1/access-keys/{id}/approvals:
    post:
      summary: Approves another person's access key. The last approval gives it the proposed mode. Needs release on its APP/ENV.
      parameters:
      - {name: id, in: path, required: true, schema: {type: integer}}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/Done'}
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/AccessKey'}}}
        default: {$ref: '#/components/responses/Error'}
  /api/v1/access-keys/{id}/mode:
    put:
      summary: Sets an access key's mode. Needs release on its APP/ENV.
      parameters:
      - {name: id, in: path, required: true, schema: {type: integer}}
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties: {mode: {$ref: '#/components/schemas/KeyMode'}}
              required: [mode]
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/Done'}}}
        default: {$ref: '#/components/responses/Error'}
  /api/v1/namespaces/{namespaceId}/instances:
    get:
      summary: The instances that read a namespace, and what each holds. Needs view.
      parameters:
      - {name: namespaceId, in: path, required: true, schema: {type: string}}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                properties:
                  info: {$ref: '#/components/schemas/Namespace'}
                  instances: {type: array, items: {$ref: '#/components/schemas/Instance'}}
                  partial: {type: boolean, description: A server has seen more than it can track.}
                required: [info, instances, partial]
        default: {$ref: '#/components/responses/Error'}
  /api/v1/instances:
    get:
      summary: An app's instances in an environment, without what they hold. Needs view on APP/ENV.
      parameters:
      - {name: app, in: query, required: true, schema: {type: string}}
      - {name: env, in: query, required: true, schema: {type: string}}
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {type: array, items: {$ref: '#/components/schemas/Instance'}}}}
        default: {$ref: '#/components/responses/Error'}
  /api/v1/apps/{app}/rules:
    put:
      summary: Replaces an app's rules if they are still those in base. Needs admin of the app.
      parameters:
      - {name: app, in: path, required: true, schema: {type: string}}
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                base: {type: array, items: {$ref: '#/components/schemas/Rule'}}
                rules: {type: array, items: {$ref: '#/components/schemas/Rule'}}
              required: [base, rules]
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/RuleReport'}}}
        default: {$ref: '#/components/responses/Error'}
  /api/v1/apps/{app}/rule-checks:
    post:
      summary: The released keys that break the app's rules, or those given. Covers what the caller may view.
      parameters:
      - {name: app, in: path, required: true, schema: {type: string}}
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties: {rules: {oneOf: [{type: array, items: {$ref: '#/components/schemas/Rule'}}, {type: 'null'}]}}
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/RuleReport'}}}
        default: {$ref: '#/components/responses/Error'}
  /api/v1/searches:
    post:
      summary: Searches the current releases that the caller may view.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                text: {type: string}
                isPattern: {type: boolean, default: false, description: The text is an RE2 pattern.}
                matchCase: {type: boolean, default: false}
                keys: {type: boolean, default: true}
                values: {type: boolean, default: true}
                comments: {type: boolean, default: true}
                scope: {$ref: '#/components/schemas/Scope'}
                limit: {type: integer, default: 1000}
              required: [text, scope]
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                properties:
                  storeId: {type: string}
                  namespaces: {type: array, items: {$ref: '#/components/schemas/NamespaceHits'}}
                  total: {type: integer, description: 'All matching items, listed or not.'}
                  namespaceTotal: {type: integer}
                required: [storeId, namespaces, total, namespaceTotal]
        default: {$ref: '#/components/responses/Error'}
  /api/v1/proposals/{id}/schedule:
    put:
      summary: Sets the time of the release of a proposal that has any approval it needs. Needs release.
      description: A time within a freeze is refused. A proposal that holds secrets takes a token that may reveal.
      parameters:
      - {name: id, in: path, required: true, schema: {type: integer}}
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                fingerprint: {type: string}
                time: {type: string, format: date-time}
                accept: {$ref: '#/components/schemas/Consent'}
              required: [fingerprint, time]
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/Proposal'}}}
        default: {$ref: '#/components/responses/Error'}
    delete:
      summary: Clears a proposal's time or hold. Needs release, or to be its author.
      parameters:
      - {name: id, in: path, required: true, schema: {type: integer}}
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/Proposal'}}}
        default: {$ref: '#/components/responses/Error'}
  /api/v1/webhooks:
    get:
      summary: The webhooks whose scope the caller is an admin of, and the private networks that are open to them.
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                properties:
                  webhooks: {type: array, items: {$ref: '#/components/schemas/Webhook'}}
                  networks: {type: array, items: {type: string}}
                required: [webhooks, networks]
        default: {$ref: '#/components/responses/Error'}
    post:
      summary: Adds a webhook. Its signing secret is shown only here. Needs admin of the scope.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                url: {type: string}
                scope: {$ref: '#/components/schemas/Scope'}
                onRelease: {type: boolean, default: true}
                onProposal: {type: boolean, default: true}
                format: {oneOf: [{$ref: '#/components/schemas/WebhookFormat'}, {type: 'null'}], description: 'Unless given, the URL''s host decides.'}
                secret: {type: string, description: The signing secret of a DingTalk or Feishu bot that has one.}
              required: [url, scope]
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                properties: {webhook: {$ref: '#/components/schemas/Webhook'}, secret: {type: string}}
                required: [webhook, secret]
        default: {$ref: '#/components/responses/Error'}
  /api/v1/webhooks/{id}:
    delete:
      summary: Removes a webhook, with its log and what was still to be delivered. Needs admin of its scope.
      parameters:
      - {name: id, in: path, required: true, schema: {type: integer}}
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/Done'}}}
        default: {$ref: '#/components/responses/Error'}
  /api/v1/webhooks/{id}/tests:
    post:
      summary: Queues a test event. Needs admin of its scope.
      parameters:
      - {name: id, in: path, required: true, schema: {type: integer}}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/Done'}
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/WebhookDelivery'}}}
        default: {$ref: '#/components/responses/Error'}
  /api/v1/webhooks/{id}/deliveries:
    get:
      summary: A webhook's deliveries, newest first. Needs admin of its scope.
      parameters:
      - {name: id, in: path, required: true, schema: {type: integer}}
      - {name: before, in: query, schema: {type: integer}}
      - {name: limit, in: query, schema: {type: integer, default: 200}}
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {type: array, items: {$ref: '#/components/schemas/WebhookDelivery'}}}}
        default: {$ref: '#/components/responses/Error'}
  /api/v1/webhooks/{id}/deliveries/{number}/retries:
    post:
      summary: Gives a delivery that has ended a new round of attempts. Needs admin of its scope.
      parameters:
      - {name: id, in: path, required: true, schema: {type: integer}}
      - {name: number, in: path, required: true, schema: {type: integer}}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/Done'}
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/WebhookDelivery'}}}
        default: {$ref: '#/components/responses/Error'}
  /api/v1/secret-key:
    get:
      summary: The public key that secrets are sealed to.
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/SecretKey'}}}
        default: {$ref: '#/components/responses/Error'}
    put:
      summary: Makes the store's key unless it has one. Needs modify on anything.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/Done'}
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/SecretKey'}}}
        default: {$ref: '#/components/responses/Error'}
  /api/v1/secret-key/rotations:
    post:
      summary: Makes a new key and seals all history to it. Needs admin of everything.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/Done'}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                properties:
                  publicKey: {type: string}
                  namespaces: {type: integer, description: How many had a secret in their history.}
                required: [publicKey, namespaces]
        default: {$ref: '#/components/responses/Error'}
  /api/v1/secret-keys:
    get:
      summary: The keys that are secret at an address, or would be if they were added. Needs view.
      parameters:
      - {name: address, in: query, required: true, schema: {$ref: '#/components/schemas/Address'}}
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {type: array, items: {type: string}}}}
        default: {$ref: '#/components/responses/Error'}
  /api/v1/secrets/reveal:
    post:
      summary: Opens a secret, and audits that. Needs release on the namespace that it was sealed for, and a token that may reveal.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties: {item: {$ref: '#/components/schemas/Item'}}
              required: [item]
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/Item'}}}
        default: {$ref: '#/components/responses/Error'}
  /api/v1/secrets/match:
    post:
      summary: The keys of the held secrets that equal the given ones at the same positions. Needs what revealing needs.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                held: {type: array, items: {$ref: '#/components/schemas/Item'}}
                given: {type: array, items: {$ref: '#/components/schemas/Item'}}
              required: [held, given]
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {type: array, items: {type: string}}}}
        default: {$ref: '#/components/responses/Error'}
  /api/v1/check:
    get:
      summary: Verifies the whole store, and changes nothing. Needs admin of everything.
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                properties:
                  namespaces: {type: integer}
                  releases: {type: integer}
                  checkpoints: {type: integer}
                  damages: {type: array, items: {type: string}, description: Empty if the store is sound.}
                required: [namespaces, releases, checkpoints, damages]
        default: {$ref: '#/components/responses/Error'}
  /proposals/{id}:
    get:
      summary: A proposal's page, for a browser. Without a session it is the form for signing in. Needs view.
      security: [{session: []}, {}]
      parameters:
      - {name: id, in: path, required: true, schema: {type: integer}}
      responses:
        '200': {$ref: '#/components/responses/Page'}
        default: {$ref: '#/components/responses/Page'}
    post:
      summary: Takes that page's forms. A review needs what it needs in the API.
      security: [{session: []}, {}]
      parameters:
      - {name: id, in: path, required: true, schema: {type: integer}}
      requestBody:
        required: true
        content:
          application/x-www-form-urlencoded:
            schema:
              type: object
              properties:
                key: {type: string, description: The form's hidden field. Another site cannot know it.}
                action: {enum: [sign-in, use-token, sign-out, comment, approve, reject, withdraw]}
                text: {type: string}
                fingerprint: {type: string}
                user: {type: string}
                password: {type: string}
                new: {type: string}
                again: {type: string}
                token: {type: string}
              required: [key, action]
      responses:
        '303': {description: Done. Back to the page.}
        default: {$ref: '#/components/responses/Page'}
  /sso/start:
    get:
      summary: Sends a browser to the identity provider, on its way to a proposal's page.
      tags: [sso]
      security: []
      parameters:
      - {name: proposal, in: query, required: true, schema: {type: integer}}
      responses:
        '303': {description: To the provider.}
        default: {$ref: '#/components/responses/Page'}
  /sso/callback:
    get:
      summary: Where the identity provider sends a browser back. Register this as the redirect URI.
      tags: [sso]
      security: []
      parameters:
      - {name: state, in: query, required: true, schema: {type: string}}
      - {name: code, in: query, schema: {type: string}}
      - {name: error, in: query, schema: {type: string}}
      - {name: error_description, in: query, schema: {type: string}}
      responses:
        '303': {description: 'To the proposal''s page, or to the window that began the sign-in.'}
        default: {$ref: '#/components/responses/Page'}
components:
  securitySchemes:
    token: {type: http, scheme: bearer}
    session: {type: apiKey, in: cookie, name: leto_session, description: Only the pages take it.}
  responses:
    Page:
      description: A page. It names the error if there is one.
      content: {text/html: {schema: {type: string}}}
    Error:
      description: 400 invalid, 401 unauthenticated, 403 forbidden, 404 not-found, 409 conflict, 429 busy, 500 outcome-unknown,
        503 unavailable. A request that is too slow or too large gets 408, 413 or 431.
      content: {application/json: {schema: {$ref: '#/components/schemas/Error'}}}
  schemas:
    Address: {type: string, description: APP/ENV/CLUSTER/NAMESPACE}
    Scope: {type: string, description: '*, APP, APP/ENV or an address. Any part may be *.'}
    Role: {enum: [view, modify, release, admin, audit], description: 'Up to admin, each includes those before it. Audit includes view.'}
    Action: {enum: [edit, create, delete, restore, make-public, make-private]}
    ValueType: {enum: [string, number, boolean, json, raw], description: Only the keys of a document can be raw.}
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
        secret: {type: boolean, description: The value is sealed.}
        path: {type: string, description: 'For a key of a document, what its name does not tell of its place.'}
      required: [key, value, comment, type]
    Conflict:
      type: object
      properties:
        address: {$ref: '#/components/schemas/Address'}
        key: {type: string}
        base: {oneOf: [{$ref: '#/components/schemas/Item'}, {type: 'null'}]}
        theirs: {oneOf: [{$ref: '#/components/schemas/Item'}, {type: 'null'}]}
        mine: {oneOf: [{$ref: '#/components/schemas/Item'}, {type: 'null'}]}
        changedIn:
          type: object
          description: The release that made it theirs.
          properties: {release: {type: integer}, author: {type: string}, time: {type: string, format: date-time}}
          required: [release, author, time]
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
            findings: {type: array, items: {$ref: '#/components/schemas/Finding'}, description: Those that lack consent.}
          required: [kind, message, conflicts, findings]
      required: [error]
    Release:
      type: object
      properties:
        number: {type: integer}
        author: {type: string}
        time: {type: string, format: date-time}
        title: {type: string}
        origin: {enum: [edit, import, rollback, promotion, drift-repair, replacement]}
        changeId: {type: string}
        fingerprint: {type: string}
        counts: {$ref: '#/components/schemas/Counts'}
        emergency:
          type: string
          description: The reason, if it went out in a freeze or without the required approval.
        releasedBy: {type: string, description: 'Who released the author''s proposal, if it was one.'}
        onBehalfOf: {type: string, description: The person that a call to Apollo's Open API named.}
        approvers: {type: array, items: {type: string}}
      required: [number, author, time, title, origin, changeId, fingerprint, counts, emergency, releasedBy, onBehalfOf]
    Namespace:
      type: object
      properties:
        id: {type: string}
        address: {$ref: '#/components/schemas/Address'}
        release: {type: integer, description: 0 before the first.}
        itemCount: {type: integer, description: 'Of a document, its keys if it has any.'}
        revision: {type: integer}
        deleted: {type: boolean}
        appEpoch: {type: integer, description: Tells its app from a deleted one of the same name.}
        gray: {type: integer, description: 'The revision of its gray change, or 0.'}
        form: {$ref: letoplan.schema.json#/$defs/form}
      required: [id, address, release, itemCount, revision, deleted, appEpoch, gray, form]
    NamespaceState:
      type: object
      properties:
        info: {$ref: '#/components/schemas/Namespace'}
        release: {$ref: '#/components/schemas/Release'}
        items:
          type: object
          description: A document has its text as the row "content", and a sealed row for each secret key.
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
                  secret: {type: boolean}
                  path: {type: string}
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
        keyStamps:
          type: [array, 'null']
          description: For a document, the releases that last changed its keys. "content" stands for all that are not listed.
          items:
            type: object
            properties:
              release: {type: integer}
              author: {type: string}
              time: {type: string, format: date-time}
              keys: {type: array, items: {type: string}}
            required: [release, author, time, keys]
      required: [info, release, items, keyStamps]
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
              gray: {oneOf: [{$ref: '#/components/schemas/GrayAction'}, {type: 'null'}]}
            required: [namespaceId, address, action, release, released, counts, gray]
        findings: {type: array, items: {$ref: '#/components/schemas/Finding'}}
      required: [changeId, fingerprint, revision, repeated, outcomes, findings]
    ChangeRecord:
      type: object
      properties:
        number: {type: integer, description: Its place in the timeline.}
        changeId: {type: string}
        revision: {type: integer}
        time: {type: string, format: date-time}
        author: {type: string}
        title: {type: string}
        origin: {$ref: '#/components/schemas/Release/properties/origin'}
        emergency: {type: string}
        releasedBy: {type: string}
        onBehalfOf: {type: string}
        approvers: {type: array, items: {type: string}}
        outcomes: {$ref: '#/components/schemas/Receipt/properties/outcomes'}
      required: [number, changeId, revision, time, author, title, origin, approvers, outcomes]
    ChangeList:
      type: object
      properties:
        changes: {type: array, items: {$ref: '#/components/schemas/ChangeRecord'}}
        next: {type: [integer, 'null']}
      required: [changes]
    RecordedChange:
      type: object
      properties:
        record: {$ref: '#/components/schemas/ChangeRecord'}
        change: {$ref: letoplan.schema.json}
      required: [record, change]
    ReleaseAt:
      type: object
      properties:
        info: {$ref: '#/components/schemas/Namespace'}
        release: {type: integer}
      required: [info, release]
    Reversal:
      type: object
      properties:
        change: {$ref: letoplan.schema.json}
        notes: {type: array, items: {type: string}, description: What it does not take back.}
      required: [change, notes]
    Retention:
      type: object
      properties:
        what: {enum: [receipts, proposals, audit]}
        days: {type: integer, description: 0 for good.}
      required: [what, days]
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
    User:
      type: object
      properties:
        name: {type: string}
        disabled: {type: boolean}
        hasPassword: {type: boolean}
        grants: {type: array, items: {$ref: '#/components/schemas/Grant'}, description: Without those of groups.}
        service: {type: boolean, description: 'A program''s account. It has no password, and cannot approve.'}
        fromProvider: {type: boolean}
        mustChangePassword: {type: boolean}
        groups: {type: array, items: {type: string}}
        providerGroups: {type: array, items: {type: string}, description: What the identity provider last reported.}
      required: [name, disabled, hasPassword, grants, service, fromProvider, mustChangePassword, groups, providerGroups]
    Group:
      type: object
      properties:
        name: {type: string}
        providerGroup: {type: string, description: Empty for a local group.}
        members: {type: array, items: {type: string}}
        grants: {type: array, items: {$ref: '#/components/schemas/Grant'}}
      required: [name, providerGroup, members, grants]
    LeftBehind:
      type: object
      properties:
        accessKeys: {type: array, items: {$ref: '#/components/schemas/AccessKey'}, description: Those that the user made. They still work.}
        webhooks: {type: array, items: {type: integer}, description: Those that the user added. They are still called.}
        schedules: {type: array, items: {type: integer}, description: The proposals that will be held at their time.}
        approvals: {type: array, items: {type: integer}, description: The open proposals on which the user's approval no longer counts.}
        proposals: {type: array, items: {type: integer}, description: The user's own open proposals.}
      required: [accessKeys, webhooks, schedules, approvals, proposals]
    ScopeMatch:
      type: object
      properties:
        matchesNothing: {type: boolean, description: The scope has no namespace yet.}
      required: [matchesNothing]
    Token:
      type: object
      properties:
        id: {type: integer}
        user: {type: string}
        name: {type: string}
        created: {type: string, format: date-time}
        expires: {oneOf: [{type: string, format: date-time}, {type: 'null'}]}
        session: {type: boolean}
        role: {$ref: '#/components/schemas/Role'}
        scope: {$ref: '#/components/schemas/Scope'}
        reveals: {type: boolean}
        lastUsed: {oneOf: [{type: string, format: date-time}, {type: 'null'}], description: To the minute.}
      required: [id, user, name, created, expires, session, role, scope, reveals, lastUsed]
    IssuedToken:
      type: object
      properties:
        info: {$ref: '#/components/schemas/Token'}
        secret: {type: string}
        matchesNothing: {type: boolean, description: Its scope has no namespace yet.}
      required: [info, secret, matchesNothing]
    SignInMethods:
      type: object
      properties:
        sso: {type: boolean, description: Through an OpenID Connect provider.}
        directory: {type: boolean, description: With a directory's password.}
      required: [sso, directory]
    BrowserSignIn:
      type: object
      properties:
        url: {type: string, description: The provider's page.}
        state: {type: string, description: Comes back with the code.}
      required: [url, state]
    DeviceSignIn:
      type: object
      properties:
        deviceCode: {type: string}
        userCode: {type: string, description: What the person enters at the URL.}
        url: {type: string}
        intervalSeconds: {type: integer}
        lifetimeSeconds: {type: integer}
      required: [deviceCode, userCode, url, intervalSeconds, lifetimeSeconds]
    DevicePoll:
      type: object
      properties:
        token: {oneOf: [{$ref: '#/components/schemas/IssuedToken'}, {type: 'null'}], description: Null while the person has not answered.}
        slowDown: {type: boolean, description: Wait five more seconds between polls.}
      required: [token, slowDown]
    ApprovalRule:
      type: object
      properties:
        scope: {$ref: '#/components/schemas/Scope'}
        count: {type: integer}
        group: {type: string, description: Empty for anyone who may approve.}
      required: [scope, count, group]
    ApprovalNeed:
      type: object
      properties:
        count: {type: integer}
        group: {type: string, description: Empty for anyone who may approve.}
      required: [count, group]
    ApprovalEffect: {enum: [none, counts, completes], description: What the caller's approval would do.}
    Freeze:
      type: object
      properties:
        id: {type: integer}
        scope: {$ref: '#/components/schemas/Scope'}
        from: {type: string, format: date-time}
        until: {type: string, format: date-time}
        reason: {type: string}
        author: {type: string}
      required: [id, scope, from, until, reason, author]
    NewFreeze:
      type: object
      properties:
        freeze: {$ref: '#/components/schemas/Freeze'}
        matchesNothing: {type: boolean, description: Its scope has no namespace yet.}
        schedules: {type: array, items: {type: integer}, description: 'The proposals that are scheduled within it, and so will be held.'}
      required: [freeze, matchesNothing, schedules]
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
        findings: {type: array, items: {$ref: '#/components/schemas/Finding'}, description: Empty in a list of proposals.}
        targets:
          type: array
          items:
            type: object
            properties:
              address: {$ref: '#/components/schemas/Address'}
              namespaceId: {type: string}
              action: {$ref: '#/components/schemas/Action'}
              counts: {$ref: '#/components/schemas/Counts'}
              gray: {oneOf: [{$ref: '#/components/schemas/GrayAction'}, {type: 'null'}]}
            required: [address, namespaceId, action, counts, gray]
        events:
          type: array
          items:
            type: object
            properties:
              verdict: {enum: [comment, approve, reject, withdraw, revise, release, schedule, unschedule, hold]}
              author: {type: string}
              time: {type: string, format: date-time}
              text: {type: string}
            required: [verdict, author, time, text]
        needsApproval: {type: boolean}
        approvers: {type: array, items: {type: string}}
        schedule: {oneOf: [{$ref: '#/components/schemas/Schedule'}, {type: 'null'}]}
        missingApprovals: {type: array, items: {$ref: '#/components/schemas/ApprovalNeed'}}
        yourApproval: {$ref: '#/components/schemas/ApprovalEffect'}
        link: {type: string, description: Its page on the server.}
      required: [id, state, title, author, created, fingerprint, targets, events, needsApproval, approvers, schedule,
        missingApprovals, yourApproval, link]
    Catalog:
      type: object
      properties:
        storeId: {type: string}
        user: {type: string}
        revision: {type: integer}
        namespaces: {type: array, items: {$ref: '#/components/schemas/Namespace'}}
        environments: {type: array, items: {$ref: '#/components/schemas/Environment'}}
        grants: {type: array, items: {$ref: '#/components/schemas/Grant'}, description: 'With those of groups, within the token''s limits.'}
        approvalRules: {type: array, items: {$ref: '#/components/schemas/Scope'}}
        proposals: {type: array, items: {$ref: '#/components/schemas/Proposal'}}
        publicNamespaces: {type: array, items: {$ref: '#/components/schemas/PublicNamespace'}}
        rules: {type: array, items: {$ref: '#/components/schemas/Rule'}}
        publicKey: {type: string, description: What secrets are sealed to.}
        freezes: {type: array, items: {$ref: '#/components/schemas/Freeze'}, description: Those that have not ended.}
        proposedKeys: {type: array, items: {$ref: '#/components/schemas/AccessKey'}, description: Those that wait for approval.}
        reveals: {type: boolean, description: False if the caller's token may not reveal secrets.}
        since:
          type: integer
          description: If not 0, namespaces has only those written after this revision. If grants then differ from
            those that the caller holds, it needs a whole catalog.
        onlyNamespaces: {type: boolean, description: 'Nothing else has changed since, and the rest is left empty.'}
      required: [storeId, user, revision, namespaces, environments, grants, approvalRules, proposals,
        publicNamespaces, rules, publicKey, freezes, proposedKeys, reveals]
    GrayAction: {enum: [send, end, trim]}
    AudienceRule:
      type: object
      properties:
        app: {type: string, description: 'If not empty, only clients of this app.'}
        ips: {type: array, items: {type: string}, description: 'Addresses, networks or *.'}
        labels: {type: array, items: {type: string}}
        percent: {type: integer, description: Of the addresses.}
        labelPercent: {type: integer, description: Of the labels.}
      required: [app, ips, labels, percent]
    Gray:
      type: object
      properties:
        address: {$ref: '#/components/schemas/Address'}
        namespaceId: {type: string}
        revision: {type: integer}
        title: {type: string}
        author: {type: string}
        time: {type: string, format: date-time}
        audience: {type: array, items: {$ref: '#/components/schemas/AudienceRule'}}
        entries: {type: array, items: {$ref: letoplan.schema.json#/$defs/entry}}
      required: [address, namespaceId, revision, title, author, time, audience, entries]
    PublicNamespace:
      type: object
      properties: {app: {type: string, description: The owner.}, name: {type: string}}
      required: [app, name]
    Finding:
      type: object
      description: A consequence of a change that its diff does not show. See reference/findings.md.
      properties:
        kind:
          enum: [lost-keys, inherited-keys, exposed-secrets, case-twin, unparsable, hidden-by-gray, leaves-gray, joins-gray,
            gray-audience, fallback, hidden-by-override, public-reach, kept-secret, becomes-secret, no-longer-secret,
            looks-like-secret, stray-space, invisible-character, dangling-reference, unreleased]
        address: {$ref: '#/components/schemas/Address'}
        message: {type: string}
        needsConsent: {type: boolean}
        id: {type: string, description: 'If it needs consent: a digest of its kind, address and keys.'}
        source: {$ref: '#/components/schemas/Address'}
        count: {type: integer, description: 'Of its keys, also where the caller may not view them.'}
        keys: {type: array, items: {type: string}}
        names: {type: array, items: {type: string}}
        remedy:
          type: array
          items: {$ref: letoplan.schema.json#/$defs/entry}
          description: In a preview, entries that would end the finding.
      required: [kind, address, message, needsConsent, count, keys, names]
    Consent: {type: string, description: 'Kinds of finding, separated by commas, such as lost-keys,case-twin.'}
    KeyMode: {enum: [enforce, observe, disabled]}
    AccessKey:
      type: object
      properties:
        id: {type: integer}
        app: {type: string}
        env: {type: string}
        mode: {$ref: '#/components/schemas/KeyMode'}
        name: {type: string}
        author: {type: string}
        created: {type: string, format: date-time}
        proposedMode: {oneOf: [{$ref: '#/components/schemas/KeyMode'}, {type: 'null'}], description: 'While it waits for approval, the mode that it will have.'}
        approvers: {type: array, items: {type: string}}
        missingApprovals: {type: array, items: {$ref: '#/components/schemas/ApprovalNeed'}}
        yourApproval: {$ref: '#/components/schemas/ApprovalEffect'}
      required: [id, app, env, mode, name, author, created, proposedMode, approvers, missingApprovals, yourApproval]
    Instance:
      type: object
      properties:
        app: {type: string}
        ip: {type: string}
        cluster: {type: string}
        label: {type: string}
        accessKey: {type: integer, description: 'The key that signed its last read, or 0.'}
        lastSeen: {type: string, format: date-time}
        release: {type: integer}
        gray: {type: boolean}
        current: {type: boolean, description: It has what it would be served now.}
        name: {type: string, description: Given by letoctl run and sync.}
        failure:
          enum: [keys, write, check, reload, start, null]
          description: The step at which it has failed to apply what it would be served now.
      required: [app, ip, cluster, label, accessKey, lastSeen, release, gray, current]
    Rule:
      type: object
      properties:
        app: {type: string, description: Or * for all.}
        env: {type: string, description: The one environment where it holds; empty for all.}
        namespaceName: {type: string, description: Or * for all.}
        key: {type: string, description: A * stands for any text.}
        required: {type: boolean}
        minimum: {type: string}
        maximum: {type: string}
        choices: {type: array, items: {type: string}}
        pattern: {type: string, description: An RE2 pattern for the whole value.}
      required: [app, namespaceName, key, choices]
    Breach:
      type: object
      properties:
        address: {$ref: '#/components/schemas/Address'}
        key: {type: string}
        rule: {type: string}
        problem: {type: string}
      required: [address, key, rule, problem]
    RuleReport:
      type: object
      properties:
        breaches: {type: array, items: {$ref: '#/components/schemas/Breach'}, description: The first thousand.}
        total: {type: integer}
        matchesNothing: {type: boolean, description: 'There were rules to try, and no namespace to try them on.'}
      required: [breaches, total, matchesNothing]
    SearchHit:
      type: object
      properties:
        item: {$ref: '#/components/schemas/Item'}
        inKey: {type: boolean}
        inValue: {type: boolean}
        inComment: {type: boolean}
        after: {type: string, description: The key before it.}
        line: {type: integer, description: 'In a document, the line of its key; otherwise 0.'}
      required: [item, inKey, inValue, inComment, after, line]
    NamespaceHits:
      type: object
      properties:
        info: {$ref: '#/components/schemas/Namespace'}
        hits: {type: array, items: {$ref: '#/components/schemas/SearchHit'}}
        inGray: {type: boolean, description: The hits are in its gray change.}
      required: [info, hits, inGray]
    Schedule:
      type: object
      properties:
        time: {type: string, format: date-time}
        releaser: {type: string}
        held: {type: string, description: Why it did not go out at its time.}
      required: [time, releaser, held]
    Webhook:
      type: object
      properties:
        id: {type: integer}
        url: {type: string}
        scope: {$ref: '#/components/schemas/Scope'}
        onRelease: {type: boolean}
        onProposal: {type: boolean}
        author: {type: string}
        created: {type: string, format: date-time}
        byOwner: {type: boolean}
        format: {$ref: '#/components/schemas/WebhookFormat'}
      required: [id, url, scope, onRelease, onProposal, author, created, byOwner, format]
    WebhookFormat: {enum: [leto, slack, dingtalk, feishu, wecom]}
    WebhookDelivery:
      type: object
      properties:
        webhook: {type: integer}
        number: {type: integer}
        event: {enum: [release, proposal, test]}
        title: {type: string}
        created: {type: string, format: date-time}
        state: {enum: [pending, delivered, failed]}
        attempts: {type: integer}
        time: {type: string, format: date-time, description: 'Of the next attempt, or else the last.'}
        result: {type: string}
      required: [webhook, number, event, title, created, state, attempts, time, result]
    SecretKey:
      type: object
      properties:
        publicKey: {type: string, description: Empty until the store has made its key.}
        usable: {type: boolean, description: The node has the private half.}
      required: [publicKey, usable]
    Done: {type: object, maxProperties: 0}
