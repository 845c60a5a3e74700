info: {description: 'Deals from seeds, checked moves and proven verdicts for Easthaven solitaire. In a
    request, null for an optional field is the same as leaving it out. A release may add fields, codes,
    presets and option values, and alter messages, the order of `legal_moves`, and which solution or hint
    it gives.', title: Easthaven, version: 3.0.0}
security:
- {}
- key: []
paths:
  /v1/rules:
    get:
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Catalogue'}
              example:
                default: classic
                presets:
                  classic: {move: runs, space: kings, deal: kings_placed, foundation_return: false}
                  open: {move: runs, space: any, deal: any_time, foundation_return: false}
                  one_card: {move: one_card, space: any, deal: any_time, foundation_return: false}
                  pysol: {move: runs, space: any, deal: any_time, foundation_return: true}
                  loose: {move: face_up, space: any, deal: any_time, foundation_return: false}
                options:
                  move: [one_card, runs, face_up]
                  space: [kings, any]
                  deal: [any_time, kings_placed, no_moves, no_spaces]
                  foundation_return: [false, true]
                wording:
                  move:
                    label: What may move
                    values:
                      one_card: {label: One card at a time, sentence: Only the top card of a column may
                          move.}
                      runs: {label: Any run, sentence: 'A run of cards, down in alternating colours, may
                          move together.'}
                      face_up: {label: 'Any face-up card, with all on it', sentence: 'Any face-up card
                          may move, with all that lies on it.'}
                  space:
                    label: An empty column takes
                    values:
                      kings: {label: Only a King, sentence: An empty column takes only a King.}
                      any: {label: Any card, sentence: An empty column takes any card.}
                  deal:
                    label: The stock may be used
                    values:
                      any_time: {label: At any time, sentence: You may deal at any time.}
                      kings_placed: {label: Once no King waits for a space, sentence: You may not deal
                          while a King that lies on other cards could move to an empty column.}
                      no_moves: {label: Only when no move is left, sentence: 'You may not deal while a
                          card can go to a foundation, a King to an empty column, or a card that is out
                          of order onto another.'}
                      no_spaces: {label: Only when no column is empty, sentence: You may not deal while
                          any column is empty.}
                  foundation_return:
                    label: Cards may leave a foundation
                    values:
                      'false': {label: 'No', sentence: A card on its foundation stays there.}
                      'true': {label: 'Yes', sentence: A card may come back from its foundation.}
                grades: [easy, medium, hard]
                missing_grades:
                - rules: {move: one_card, space: kings, deal: any_time, foundation_return: false}
                  grades: [hard]
                  missing: [easy, medium]
                - rules: {move: one_card, space: kings, deal: any_time, foundation_return: true}
                  grades: [hard]
                  missing: [easy, medium]
                - rules: {move: one_card, space: kings, deal: kings_placed, foundation_return: false}
                  grades: [hard]
                  missing: [easy, medium]
                - rules: {move: one_card, space: kings, deal: kings_placed, foundation_return: true}
                  grades: [hard]
                  missing: [easy, medium]
                - rules: {move: one_card, space: kings, deal: no_moves, foundation_return: false}
                  grades: [hard]
                  missing: [easy, medium]
                - rules: {move: one_card, space: kings, deal: no_moves, foundation_return: true}
                  grades: [hard]
                  missing: [easy, medium]
                - rules: {move: one_card, space: kings, deal: no_spaces, foundation_return: false}
                  grades: [hard]
                  missing: [easy, medium]
                - rules: {move: one_card, space: kings, deal: no_spaces, foundation_return: true}
                  grades: [hard]
                  missing: [easy, medium]
                max_budget: 10000000
        '400':
          description: bad_http, host_not_allowed
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Bad Request, status: 400, detail: Request Line is too large (9023 > 8190),
                code: bad_http}
        '401':
          description: unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Unauthorized, status: 401, detail: 'send a valid key, as in `Authorization:
                  Bearer KEY`', code: unauthorized}
          headers:
            WWW-Authenticate:
              required: true
              schema: {type: string}
              example: Bearer realm="easthaven"
        '403':
          description: not_for_a_token
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Forbidden, status: 403, detail: 'pages from ''https://a.example'' may not
                  call this service', code: origin_not_allowed}
        '503':
          description: store_unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Service Unavailable, status: 503, detail: Redis cannot be reached, code: store_unavailable}
          headers:
            Retry-After:
              required: true
              schema: {type: string}
              example: '1'
      summary: List the presets, options and grades, and your largest budget
      tags: [games]
      operationId: get_rules
  /v1/replays:
    post:
      parameters: []
      responses:
        '422':
          description: invalid_request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example:
                title: Unprocessable Entity
                status: 422
                detail: 'colour: is not a field of this request'
                code: invalid_request
                errors:
                - {field: colour, message: is not a field of this request}
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Replay'}
              example:
                valid: true
                applied: 2
                undos: 0
                status: in_progress
                rules: {move: runs, space: kings, deal: kings_placed, foundation_return: false}
                error: null
                position:
                  columns:
                  - hidden: 2
                    cards: [7S, TH]
                  - hidden: 2
                    cards: [3D, 2C, 8C]
                  - hidden: 2
                    cards: [5S, 5H]
                  - hidden: 1
                    cards: [6C, 7H]
                  - hidden: 2
                    cards: [QS, JS]
                  - hidden: 2
                    cards: [9C, 6S]
                  - hidden: 2
                    cards: [9D, AS]
                  foundations: {C: 0, D: 0, H: 0, S: 0}
                  stock: 24
                legal_moves: [AS-F, 7H-2, 6S-4, TH-5, 5H-6, deal]
        '400':
          description: bad_http, host_not_allowed, malformed_json
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Bad Request, status: 400, detail: Request Line is too large (9023 > 8190),
                code: bad_http}
        '401':
          description: unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Unauthorized, status: 401, detail: 'send a valid key, as in `Authorization:
                  Bearer KEY`', code: unauthorized}
          headers:
            WWW-Authenticate:
              required: true
              schema: {type: string}
              example: Bearer realm="easthaven"
        '403':
          description: origin_not_allowed, not_for_a_token
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Forbidden, status: 403, detail: 'pages from ''https://a.example'' may not
                  call this service', code: origin_not_allowed}
        '413':
          description: too_large
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Request Entity Too Large, status: 413, detail: a body may be 256 KiB at
                  most, code: too_large}
        '429':
          description: too_busy
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Too Many Requests, status: 429, detail: '10,000 of your jobs are waiting
                  already; ask again shortly', code: queue_full}
          headers:
            Retry-After:
              required: true
              schema: {type: string}
              example: '1'
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/Game'}
            example:
              seed: '1'
              rules: classic
              moves: [2C-2, deal]
      summary: Check a list of moves
      description: 'Give exactly one of `seed`, `deck` and `table`. An illegal move is an answer, not
        an error.

        Nothing in the answer depends on a card that the player has not seen.'
      tags: [games]
      operationId: replay
  /v1/replays/batch:
    post:
      parameters: []
      responses:
        '422':
          description: invalid_request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example:
                title: Unprocessable Entity
                status: 422
                detail: 'colour: is not a field of this request'
                code: invalid_request
                errors:
                - {field: colour, message: is not a field of this request}
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Batch'}
              example:
                replays:
                - id: game-17
                  valid: true
                  applied: 2
                  undos: 0
                  status: in_progress
                  rules: {move: runs, space: any, deal: any_time, foundation_return: false}
                  error: null
                  position:
                    columns:
                    - hidden: 2
                      cards: [7S, TH]
                    - hidden: 2
                      cards: [3D, 2C, 8C]
                    - hidden: 2
                      cards: [5S, 5H]
                    - hidden: 1
                      cards: [6C, 7H]
                    - hidden: 2
                      cards: [QS, JS]
                    - hidden: 2
                      cards: [9C, 6S]
                    - hidden: 2
                      cards: [9D, AS]
                    foundations: {C: 0, D: 0, H: 0, S: 0}
                    stock: 24
                  legal_moves: [AS-F, 7H-2, 6S-4, TH-5, 5H-6, deal]
                - id: game-18
                  valid: false
                  error: {code: invalid_request, message: 'moves.0: ''banana'' is no move: write deal,
                      undo, a card''s move as in 6D-3 and AS-F, or a column''s as in 4-2x3'}
        '400':
          description: bad_http, host_not_allowed, malformed_json
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Bad Request, status: 400, detail: Request Line is too large (9023 > 8190),
                code: bad_http}
        '401':
          description: unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Unauthorized, status: 401, detail: 'send a valid key, as in `Authorization:
                  Bearer KEY`', code: unauthorized}
          headers:
            WWW-Authenticate:
              required: true
              schema: {type: string}
              example: Bearer realm="easthaven"
        '403':
          description: origin_not_allowed, not_for_a_token
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Forbidden, status: 403, detail: 'pages from ''https://a.example'' may not
                  call this service', code: origin_not_allowed}
        '413':
          description: too_large
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Request Entity Too Large, status: 413, detail: a body may be 256 KiB at
                  most, code: too_large}
        '429':
          description: too_busy
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Too Many Requests, status: 429, detail: '10,000 of your jobs are waiting
                  already; ask again shortly', code: queue_full}
          headers:
            Retry-After:
              required: true
              schema: {type: string}
              example: '1'
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/BatchRequest'}
            example:
              games:
              - id: game-17
                seed: '1'
                rules: open
                moves: [2C-2, deal]
              - id: game-18
                seed: '1'
                moves: [banana]
      summary: Check up to 1,000 games, in up to 2 MiB
      description: The answer comes within 20 seconds. A game for which there was no time has the error
        `too_busy`.
      tags: [batches]
      operationId: replay_batch
  /v1/deals/{seed}:
    get:
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Deal'}
              example:
                seed: '1'
                deck: [4D, 8S, TC, AC, JH, TD, QD, 9H, AH, JC, 6C, JD, 5D, 7D, 7S, 3D, 5S, 2C, QS, 9C,
                  9D, TH, 8C, 5H, 7H, JS, 6S, AS, 2D, KH, 3C, 8D, 4H, 7C, 4C, 8H, TS, 9S, 6D, 2S, QH,
                  6H, 5C, AD, 3S, KS, KD, 4S, KC, 3H, QC, 2H]
                position:
                  columns:
                  - hidden: 2
                    cards: [7S]
                  - hidden: 2
                    cards: [3D]
                  - hidden: 2
                    cards: [5S]
                  - hidden: 2
                    cards: [2C]
                  - hidden: 2
                    cards: [QS]
                  - hidden: 2
                    cards: [9C]
                  - hidden: 2
                    cards: [9D]
                  foundations: {C: 0, D: 0, H: 0, S: 0}
                  stock: 31
        '400':
          description: bad_http, host_not_allowed
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Bad Request, status: 400, detail: Request Line is too large (9023 > 8190),
                code: bad_http}
        '401':
          description: unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Unauthorized, status: 401, detail: 'send a valid key, as in `Authorization:
                  Bearer KEY`', code: unauthorized}
          headers:
            WWW-Authenticate:
              required: true
              schema: {type: string}
              example: Bearer realm="easthaven"
        '403':
          description: not_for_a_token
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Forbidden, status: 403, detail: 'pages from ''https://a.example'' may not
                  call this service', code: origin_not_allowed}
        '404':
          description: not_found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Not Found, status: 404, detail: there is nothing at '/v1/nothing', code: not_found}
        '422':
          description: invalid_request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example:
                title: Unprocessable Entity
                status: 422
                detail: 'colour: is not a field of this request'
                code: invalid_request
                errors:
                - {field: colour, message: is not a field of this request}
      summary: Get the deck that a seed names, for ever
      tags: [deals]
      operationId: get_deal
    parameters:
    - in: path
      name: seed
      schema: {type: string, pattern: '^([A-Za-z0-9][A-Za-z0-9._-]{0,127}|[Pp][Yy][Ss][Oo][Ll]:[-\u2010\u2011\u2012\u2013\u2014\u2015\u2212\ufe58\ufe63\uff0d#
          \xa0MmSs0-9]{1,74}|[Ss][Oo][Ll][Vv][Ii][Tt][Aa][Ii][Rr][Ee]: ?#? ?([0-9]{1,10}))$'}
      example: '1'
      required: true
  /v1/deals:
    post:
      parameters:
      - in: header
        name: Idempotency-Key
        description: 'A new random value, such as a UUID. For 24 hours, sending the same request with
          it again gives what the first one made, with the header `Idempotent-Replayed: true`.'
        schema: {type: string, minLength: 1, maxLength: 255}
        required: false
      responses:
        '422':
          description: invalid_request, key_reused
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example:
                title: Unprocessable Entity
                status: 422
                detail: 'colour: is not a field of this request'
                code: invalid_request
                errors:
                - {field: colour, message: is not a field of this request}
        '200':
          description: OK
          headers:
            Idempotent-Replayed:
              description: Is there if the request has been sent before with this `Idempotency-Key`.
              schema:
                type: string
                enum: ['true']
          content:
            application/json:
              schema: {$ref: '#/components/schemas/ChosenDeal'}
              example:
                seed: 8b66d37dc582d4fb06e99130c52198ef
                deck: [9C, 6C, TH, JD, KD, 4D, 5D, TS, QD, QC, 8S, KS, 2S, 2C, 5H, 6S, JH, AS, 3C, QS,
                  6H, 3H, 8C, 3D, 7H, 4S, 4H, 9D, 7D, AC, 4C, 7C, 5S, AD, 7S, 2D, JS, KH, 9S, KC, QH,
                  9H, 8H, JC, 8D, 3S, AH, TC, 2H, 6D, TD, 5C]
                position:
                  columns:
                  - hidden: 2
                    cards: [5H]
                  - hidden: 2
                    cards: [6S]
                  - hidden: 2
                    cards: [JH]
                  - hidden: 2
                    cards: [AS]
                  - hidden: 2
                    cards: [3C]
                  - hidden: 2
                    cards: [QS]
                  - hidden: 2
                    cards: [6H]
                  foundations: {C: 0, D: 0, H: 0, S: 0}
                  stock: 31
                rules: {move: runs, space: any, deal: any_time, foundation_return: false}
                winnable: true
                difficulty: null
                name: '2027-01-01'
        '400':
          description: bad_http, host_not_allowed, malformed_json
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Bad Request, status: 400, detail: Request Line is too large (9023 > 8190),
                code: bad_http}
        '401':
          description: unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Unauthorized, status: 401, detail: 'send a valid key, as in `Authorization:
                  Bearer KEY`', code: unauthorized}
          headers:
            WWW-Authenticate:
              required: true
              schema: {type: string}
              example: Bearer realm="easthaven"
        '403':
          description: origin_not_allowed, not_for_a_token
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Forbidden, status: 403, detail: 'pages from ''https://a.example'' may not
                  call this service', code: origin_not_allowed}
        '413':
          description: too_large
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Request Entity Too Large, status: 413, detail: a body may be 256 KiB at
                  most, code: too_large}
        '429':
          description: queue_full, over_quota, too_busy
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Too Many Requests, status: 429, detail: '10,000 of your jobs are waiting
                  already; ask again shortly', code: queue_full}
          headers:
            Retry-After:
              required: true
              schema: {type: string}
              example: '1'
        '503':
          description: store_unavailable, deal_not_ready
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Service Unavailable, status: 503, detail: Redis cannot be reached, code: store_unavailable}
          headers:
            Retry-After:
              required: true
              schema: {type: string}
              example: '1'
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/DealRequest'}
            example: {rules: open, winnable: true, name: '2027-01-01'}
      summary: Get a fresh deal, or a named one
      tags: [deals]
      operationId: choose_deal
  /v1/hints:
    post:
      parameters: []
      responses:
        '422':
          description: invalid_request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example:
                title: Unprocessable Entity
                status: 422
                detail: 'colour: is not a field of this request'
                code: invalid_request
                errors:
                - {field: colour, message: is not a field of this request}
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Hint'}
              example:
                moves: [2C-2]
                odds: 0.118
                player_version: '4'
        '400':
          description: bad_http, host_not_allowed, malformed_json
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Bad Request, status: 400, detail: Request Line is too large (9023 > 8190),
                code: bad_http}
        '401':
          description: unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Unauthorized, status: 401, detail: 'send a valid key, as in `Authorization:
                  Bearer KEY`', code: unauthorized}
          headers:
            WWW-Authenticate:
              required: true
              schema: {type: string}
              example: Bearer realm="easthaven"
        '403':
          description: origin_not_allowed, not_for_a_token
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Forbidden, status: 403, detail: 'pages from ''https://a.example'' may not
                  call this service', code: origin_not_allowed}
        '413':
          description: too_large
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Request Entity Too Large, status: 413, detail: a body may be 256 KiB at
                  most, code: too_large}
        '429':
          description: too_busy
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Too Many Requests, status: 429, detail: '10,000 of your jobs are waiting
                  already; ask again shortly', code: queue_full}
          headers:
            Retry-After:
              required: true
              schema: {type: string}
              example: '1'
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/HintRequest'}
            example:
              position:
                columns:
                - hidden: 2
                  cards: [7S]
                - hidden: 2
                  cards: [3D]
                - hidden: 2
                  cards: [5S]
                - hidden: 2
                  cards: [2C]
                - hidden: 2
                  cards: [QS]
                - hidden: 2
                  cards: [9C]
                - hidden: 2
                  cards: [9D]
                foundations: {C: 0, D: 0, H: 0, S: 0}
                stock: 31
              rules: classic
      summary: Get the fair player's next line
      description: It is empty only if the game is won, or the player sees no way to a new card or to
        a win.
      tags: [hints]
      operationId: hint
  /v1/solves:
    post:
      parameters:
      - in: header
        name: Idempotency-Key
        description: 'A new random value, such as a UUID. For 24 hours, sending the same request with
          it again gives what the first one made, with the header `Idempotent-Replayed: true`.'
        schema: {type: string, minLength: 1, maxLength: 255}
        required: false
      - in: query
        name: wait
        description: Seconds to wait for the job to end; none by default. A busy service may return sooner.
        schema: {type: number, minimum: 0, maximum: 30}
        required: false
        example: 10
      responses:
        '422':
          description: invalid_request, illegal_move, key_reused
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example:
                title: Unprocessable Entity
                status: 422
                detail: 'colour: is not a field of this request'
                code: invalid_request
                errors:
                - {field: colour, message: is not a field of this request}
        '202':
          description: The job goes on.
          headers:
            Location:
              description: The job's address.
              schema: {type: string}
            Idempotent-Replayed:
              description: Is there if the request has been sent before with this `Idempotency-Key`.
              schema:
                type: string
                enum: ['true']
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Solve'}
              example:
                id: 5be1d07c4a90f3e23723237563d2b830
                state: queued
                created: '2027-01-01T09:30:00.000Z'
                request:
                  seed: example
                  rules: {move: runs, space: kings, deal: kings_placed, foundation_return: false}
                  moves: []
                  budget: 100000
                error: null
                result: null
        '200':
          description: The job has ended.
          headers:
            Location:
              description: The job's address.
              schema: {type: string}
            Idempotent-Replayed:
              description: Is there if the request has been sent before with this `Idempotency-Key`.
              schema:
                type: string
                enum: ['true']
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Solve'}
              example:
                id: 5be1d07c4a90f3e23723237563d2b830
                state: done
                created: '2027-01-01T09:30:00.000Z'
                request:
                  seed: example
                  rules: {move: runs, space: kings, deal: kings_placed, foundation_return: false}
                  moves: []
                  budget: 100000
                error: null
                result:
                  verdict: winnable
                  solution: [AH-F, 5D-7, AC-F, 6S-4, 7D-6, KD-4, 2C-F, deal, 3C-F, 2S-5, deal, AD-F, 4C-F,
                    2D-F, 8C-3, 8H-5, deal, 2H-F, 6H-7, 7C-5, deal, AS-F, TH-1, 9C-1, 2S-F, 3H-F, JD-3,
                    TS-3, 3S-F, KC-5, TD-4, 4H-F, 7H-6, 6D-7, 6C-6, QS-2, 5H-F, 9H-2, QD-5, KH-1, deal,
                    7S-2, 3D-F, 5C-F, 6C-F, 8S-3, 9D-6, 4D-F, 4S-F, 5S-F, 6H-F, 7H-F, 5D-F, 6D-F, 6S-F,
                    7S-F, 7D-F, 8D-F, 7C-F, 8C-F, 8H-F, 9H-F, 9C-F, 8S-F, TH-F, 9D-F, TD-F, TC-F, JC-F,
                    JH-F, 9S-F, TS-F, QH-F, JD-F, QC-F, JS-F, QS-F, KH-F, QD-F, KD-F, KC-F, KS-F]
                  positions: 132
                  seconds: 0.002
                  cached: false
                  solver: '4'
        '400':
          description: bad_http, host_not_allowed, malformed_json
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Bad Request, status: 400, detail: Request Line is too large (9023 > 8190),
                code: bad_http}
        '401':
          description: unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Unauthorized, status: 401, detail: 'send a valid key, as in `Authorization:
                  Bearer KEY`', code: unauthorized}
          headers:
            WWW-Authenticate:
              required: true
              schema: {type: string}
              example: Bearer realm="easthaven"
        '403':
          description: origin_not_allowed, not_for_a_token
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Forbidden, status: 403, detail: 'pages from ''https://a.example'' may not
                  call this service', code: origin_not_allowed}
        '404':
          description: not_found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Not Found, status: 404, detail: there is nothing at '/v1/nothing', code: not_found}
        '413':
          description: too_large
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Request Entity Too Large, status: 413, detail: a body may be 256 KiB at
                  most, code: too_large}
        '429':
          description: queue_full, over_quota
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Too Many Requests, status: 429, detail: '10,000 of your jobs are waiting
                  already; ask again shortly', code: queue_full}
          headers:
            Retry-After:
              required: true
              schema: {type: string}
              example: '1'
        '503':
          description: store_unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Service Unavailable, status: 503, detail: Redis cannot be reached, code: store_unavailable}
          headers:
            Retry-After:
              required: true
              schema: {type: string}
              example: '1'
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/SearchRequest'}
            example: {seed: example, rules: classic}
      tags: [solves]
      operationId: submit_solve
      summary: Ask whether a game can be won, with every card in view
  /v1/solves/{job_id}:
    get:
      parameters:
      - in: query
        name: wait
        description: Seconds to wait for the job to end; none by default. A busy service may return sooner.
        schema: {type: number, minimum: 0, maximum: 30}
        required: false
        example: 10
      responses:
        '422':
          description: invalid_request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example:
                title: Unprocessable Entity
                status: 422
                detail: 'colour: is not a field of this request'
                code: invalid_request
                errors:
                - {field: colour, message: is not a field of this request}
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Solve'}
              example:
                id: 5be1d07c4a90f3e23723237563d2b830
                state: done
                created: '2027-01-01T09:30:00.000Z'
                request:
                  seed: example
                  rules: {move: runs, space: kings, deal: kings_placed, foundation_return: false}
                  moves: []
                  budget: 100000
                error: null
                result:
                  verdict: winnable
                  solution: [AH-F, 5D-7, AC-F, 6S-4, 7D-6, KD-4, 2C-F, deal, 3C-F, 2S-5, deal, AD-F, 4C-F,
                    2D-F, 8C-3, 8H-5, deal, 2H-F, 6H-7, 7C-5, deal, AS-F, TH-1, 9C-1, 2S-F, 3H-F, JD-3,
                    TS-3, 3S-F, KC-5, TD-4, 4H-F, 7H-6, 6D-7, 6C-6, QS-2, 5H-F, 9H-2, QD-5, KH-1, deal,
                    7S-2, 3D-F, 5C-F, 6C-F, 8S-3, 9D-6, 4D-F, 4S-F, 5S-F, 6H-F, 7H-F, 5D-F, 6D-F, 6S-F,
                    7S-F, 7D-F, 8D-F, 7C-F, 8C-F, 8H-F, 9H-F, 9C-F, 8S-F, TH-F, 9D-F, TD-F, TC-F, JC-F,
                    JH-F, 9S-F, TS-F, QH-F, JD-F, QC-F, JS-F, QS-F, KH-F, QD-F, KD-F, KC-F, KS-F]
                  positions: 132
                  seconds: 0.002
                  cached: false
                  solver: '4'
        '400':
          description: bad_http, host_not_allowed
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Bad Request, status: 400, detail: Request Line is too large (9023 > 8190),
                code: bad_http}
        '401':
          description: unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Unauthorized, status: 401, detail: 'send a valid key, as in `Authorization:
                  Bearer KEY`', code: unauthorized}
          headers:
            WWW-Authenticate:
              required: true
              schema: {type: string}
              example: Bearer realm="easthaven"
        '403':
          description: not_for_a_token
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Forbidden, status: 403, detail: 'pages from ''https://a.example'' may not
                  call this service', code: origin_not_allowed}
        '404':
          description: not_found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Not Found, status: 404, detail: there is nothing at '/v1/nothing', code: not_found}
        '503':
          description: store_unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Service Unavailable, status: 503, detail: Redis cannot be reached, code: store_unavailable}
          headers:
            Retry-After:
              required: true
              schema: {type: string}
              example: '1'
      tags: [solves]
      operationId: get_solve
      summary: Read a solve, or wait for it
    parameters:
    - in: path
      name: job_id
      schema: {type: string}
      description: The `id` in the answer to the `POST`. A stored verdict has none.
      required: true
    delete:
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Solve'}
              example:
                id: 5be1d07c4a90f3e23723237563d2b830
                state: done
                created: '2027-01-01T09:30:00.000Z'
                request:
                  seed: example
                  rules: {move: runs, space: kings, deal: kings_placed, foundation_return: false}
                  moves: []
                  budget: 100000
                error: null
                result:
                  verdict: winnable
                  solution: [AH-F, 5D-7, AC-F, 6S-4, 7D-6, KD-4, 2C-F, deal, 3C-F, 2S-5, deal, AD-F, 4C-F,
                    2D-F, 8C-3, 8H-5, deal, 2H-F, 6H-7, 7C-5, deal, AS-F, TH-1, 9C-1, 2S-F, 3H-F, JD-3,
                    TS-3, 3S-F, KC-5, TD-4, 4H-F, 7H-6, 6D-7, 6C-6, QS-2, 5H-F, 9H-2, QD-5, KH-1, deal,
                    7S-2, 3D-F, 5C-F, 6C-F, 8S-3, 9D-6, 4D-F, 4S-F, 5S-F, 6H-F, 7H-F, 5D-F, 6D-F, 6S-F,
                    7S-F, 7D-F, 8D-F, 7C-F, 8C-F, 8H-F, 9H-F, 9C-F, 8S-F, TH-F, 9D-F, TD-F, TC-F, JC-F,
                    JH-F, 9S-F, TS-F, QH-F, JD-F, QC-F, JS-F, QS-F, KH-F, QD-F, KD-F, KC-F, KS-F]
                  positions: 132
                  seconds: 0.002
                  cached: false
                  solver: '4'
        '400':
          description: bad_http, host_not_allowed
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Bad Request, status: 400, detail: Request Line is too large (9023 > 8190),
                code: bad_http}
        '401':
          description: unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Unauthorized, status: 401, detail: 'send a valid key, as in `Authorization:
                  Bearer KEY`', code: unauthorized}
          headers:
            WWW-Authenticate:
              required: true
              schema: {type: string}
              example: Bearer realm="easthaven"
        '403':
          description: origin_not_allowed, not_for_a_token
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Forbidden, status: 403, detail: 'pages from ''https://a.example'' may not
                  call this service', code: origin_not_allowed}
        '404':
          description: not_found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Not Found, status: 404, detail: there is nothing at '/v1/nothing', code: not_found}
        '503':
          description: store_unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Service Unavailable, status: 503, detail: Redis cannot be reached, code: store_unavailable}
          headers:
            Retry-After:
              required: true
              schema: {type: string}
              example: '1'
      tags: [solves]
      operationId: cancel_solve
      summary: Cancel a solve, unless it has ended
  /v1/verdicts/{seed}:
    get:
      parameters:
      - in: query
        name: rules
        description: A preset, `classic` by default, or options as in `space=any,move=runs`.
        schema: {type: string}
        required: false
        example: classic
      responses:
        '422':
          description: invalid_request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example:
                title: Unprocessable Entity
                status: 422
                detail: 'colour: is not a field of this request'
                code: invalid_request
                errors:
                - {field: colour, message: is not a field of this request}
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/SolveResult'}
              example:
                verdict: winnable
                solution: [AH-F, 5D-7, AC-F, 6S-4, 7D-6, KD-4, 2C-F, deal, 3C-F, 2S-5, deal, AD-F, 4C-F,
                  2D-F, 8C-3, 8H-5, deal, 2H-F, 6H-7, 7C-5, deal, AS-F, TH-1, 9C-1, 2S-F, 3H-F, JD-3,
                  TS-3, 3S-F, KC-5, TD-4, 4H-F, 7H-6, 6D-7, 6C-6, QS-2, 5H-F, 9H-2, QD-5, KH-1, deal,
                  7S-2, 3D-F, 5C-F, 6C-F, 8S-3, 9D-6, 4D-F, 4S-F, 5S-F, 6H-F, 7H-F, 5D-F, 6D-F, 6S-F,
                  7S-F, 7D-F, 8D-F, 7C-F, 8C-F, 8H-F, 9H-F, 9C-F, 8S-F, TH-F, 9D-F, TD-F, TC-F, JC-F,
                  JH-F, 9S-F, TS-F, QH-F, JD-F, QC-F, JS-F, QS-F, KH-F, QD-F, KD-F, KC-F, KS-F]
                positions: 132
                seconds: 0.002
                cached: true
                solver: '4'
        '400':
          description: bad_http, host_not_allowed
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Bad Request, status: 400, detail: Request Line is too large (9023 > 8190),
                code: bad_http}
        '401':
          description: unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Unauthorized, status: 401, detail: 'send a valid key, as in `Authorization:
                  Bearer KEY`', code: unauthorized}
          headers:
            WWW-Authenticate:
              required: true
              schema: {type: string}
              example: Bearer realm="easthaven"
        '403':
          description: not_for_a_token
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Forbidden, status: 403, detail: 'pages from ''https://a.example'' may not
                  call this service', code: origin_not_allowed}
        '404':
          description: not_found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Not Found, status: 404, detail: there is nothing at '/v1/nothing', code: not_found}
        '503':
          description: store_unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Service Unavailable, status: 503, detail: Redis cannot be reached, code: store_unavailable}
          headers:
            Retry-After:
              required: true
              schema: {type: string}
              example: '1'
      summary: Get the stored verdict for a deal's start
      tags: [solves]
      operationId: get_verdict
    parameters:
    - in: path
      name: seed
      schema: {type: string, pattern: '^([A-Za-z0-9][A-Za-z0-9._-]{0,127}|[Pp][Yy][Ss][Oo][Ll]:[-\u2010\u2011\u2012\u2013\u2014\u2015\u2212\ufe58\ufe63\uff0d#
          \xa0MmSs0-9]{1,74}|[Ss][Oo][Ll][Vv][Ii][Tt][Aa][Ii][Rr][Ee]: ?#? ?([0-9]{1,10}))$'}
      example: example
      required: true
  /v1/proofs:
    post:
      parameters:
      - in: header
        name: Idempotency-Key
        description: 'A new random value, such as a UUID. For 24 hours, sending the same request with
          it again gives what the first one made, with the header `Idempotent-Replayed: true`.'
        schema: {type: string, minLength: 1, maxLength: 255}
        required: false
      - in: query
        name: wait
        description: Seconds to wait for the job to end; none by default. A busy service may return sooner.
        schema: {type: number, minimum: 0, maximum: 30}
        required: false
        example: 10
      responses:
        '422':
          description: invalid_request, illegal_move, key_reused
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example:
                title: Unprocessable Entity
                status: 422
                detail: 'colour: is not a field of this request'
                code: invalid_request
                errors:
                - {field: colour, message: is not a field of this request}
        '202':
          description: The job goes on.
          headers:
            Location:
              description: The job's address.
              schema: {type: string}
            Idempotent-Replayed:
              description: Is there if the request has been sent before with this `Idempotency-Key`.
              schema:
                type: string
                enum: ['true']
          content:
            application/json:
              schema: {$ref: '#/components/schemas/ProofJob'}
              example:
                id: 5be1d07c4a90f3e23723237563d2b830
                state: queued
                created: '2027-01-01T09:30:00.000Z'
                request:
                  seed: '25'
                  rules: {move: runs, space: kings, deal: kings_placed, foundation_return: false}
                  moves: []
                  budget: 1000000
                error: null
                result: null
        '200':
          description: The job has ended.
          headers:
            Location:
              description: The job's address.
              schema: {type: string}
            Idempotent-Replayed:
              description: Is there if the request has been sent before with this `Idempotency-Key`.
              schema:
                type: string
                enum: ['true']
          content:
            application/json:
              schema: {$ref: '#/components/schemas/ProofJob'}
              example:
                id: 5be1d07c4a90f3e23723237563d2b830
                state: done
                created: '2027-01-01T09:30:00.000Z'
                request:
                  seed: '25'
                  rules: {move: runs, space: kings, deal: kings_placed, foundation_return: false}
                  moves: []
                  budget: 1000000
                error: null
                result:
                  verdict: unwinnable
                  proof:
                    format: easthaven-proof-1
                    rules: {move: runs, space: kings, deal: kings_placed, foundation_return: false}
                    table:
                      columns:
                      - down: [4C, 3D]
                        up: [5C]
                      - down: [5H, 9D]
                        up: [5S]
                      - down: [QH, 7D]
                        up: [7H]
                      - down: [JC, TD]
                        up: [7S]
                      - down: [JS, AH]
                        up: [8D]
                      - down: [7C, QS]
                        up: [5D]
                      - down: [4D, 3S]
                        up: [QC]
                      stock: [AS, 6C, 9S, 3C, TS, 2C, 8H, 2S, KS, 2H, 8C, 6D, KC, AD, QD, 3H, 4S, KH,
                        6H, 6S, 9C, 9H, TC, 2D, KD, 4H, JH, TH, 8S, AC, JD]
                    set_aside:
                    - [AC, AS, AD, AH, 2C, 2S, 2D, 2H, 3C, 3S, 3D, 3H, 4C, 4S, 4D, 4H, 5C, 5S, 5D, 5H,
                      6C, 6S, 6D, 6H, 7C, 7S, 7D, 7H, 8C, 8S, 8D, 8H, 9C, 9S, 9D, 9H, TC, TS, TD, TH,
                      JC, JS, JD, JH, QC, QS, QD, QH, KC, KS, KD, KH]
                    - [AC, AS, AD, AH, 2C, 2S, 2D, 2H, 3C, 3S, 3D, 3H, 4C, 4S, 4D, 4H, 5C, 5S, 5D, 5H,
                      6C, 6S, 6D, 6H, 7C, 7S, 7D, 7H, 8C, 8S, 8D, 8H, 9C, 9S, 9D, 9H, TC, TS, TD, TH,
                      JC, JS, JD, JH, QC, QS, QD, QH, KC, KS, KD, KH]
                    - [AC, AS, AD, AH, 2C, 2S, 2D, 2H, 3C, 3S, 3D, 3H, 4C, 4S, 4D, 4H, 5C, 5S, 5D, 5H,
                      6C, 6S, 6D, 6H, 7C, 7S, 7D, 7H, 8C, 8S, 8D, 8H, 9C, 9S, 9D, 9H, TC, TS, TD, TH,
                      JC, JS, JD, JH, QC, QS, QD, QH, KC, KS, KD, KH]
                    - [AC, AS, AD, AH, 2C, 2S, 2D, 2H, 3C, 3S, 3D, 3H, 4C, 4S, 4D, 4H, 5C, 5S, 5D, 5H,
                      6C, 6S, 6D, 6H, 7C, 7S, 7D, 7H, 8C, 8S, 8D, 8H, 9C, 9S, 9D, 9H, TC, TS, TD, TH,
                      JC, JS, JD, JH, QC, QS, QD, QH, KC, KS, KD, KH]
                    - [AC, AS, AD, AH, 2C, 2S, 2D, 2H, 3C, 3S, 3D, 3H, 4C, 4S, 4D, 4H, 5C, 5S, 5D, 5H,
                      6C, 6S, 6D, 6H, 7C, 7S, 7D, 7H, 8C, 8S, 8D, 8H, 9C, 9S, 9D, 9H, TC, TS, TD, TH,
                      JC, JS, JD, JH, QC, QS, QD, QH, KC, KS, KD, KH]
                    - [AC, AS, AD, AH, 2C, 2S, 2D, 2H, 3C, 3S, 3D, 3H, 4C, 4S, 4D, 4H, 5C, 5S, 5D, 5H,
                      6C, 6S, 6D, 6H, 7C, 7S, 7D, 7H, 8C, 8S, 8D, 8H, 9C, 9S, 9D, 9H, TC, TS, TD, TH,
                      JC, JS, JD, JH, QC, QS, QD, QH, KC, KS, KD, KH]
                  solution: null
                  positions: 9
                  seconds: 0.002
        '400':
          description: bad_http, host_not_allowed, malformed_json
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Bad Request, status: 400, detail: Request Line is too large (9023 > 8190),
                code: bad_http}
        '401':
          description: unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Unauthorized, status: 401, detail: 'send a valid key, as in `Authorization:
                  Bearer KEY`', code: unauthorized}
          headers:
            WWW-Authenticate:
              required: true
              schema: {type: string}
              example: Bearer realm="easthaven"
        '403':
          description: origin_not_allowed, not_for_a_token
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Forbidden, status: 403, detail: 'pages from ''https://a.example'' may not
                  call this service', code: origin_not_allowed}
        '404':
          description: not_found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Not Found, status: 404, detail: there is nothing at '/v1/nothing', code: not_found}
        '413':
          description: too_large
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Request Entity Too Large, status: 413, detail: a body may be 256 KiB at
                  most, code: too_large}
        '429':
          description: queue_full, over_quota
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Too Many Requests, status: 429, detail: '10,000 of your jobs are waiting
                  already; ask again shortly', code: queue_full}
          headers:
            Retry-After:
              required: true
              schema: {type: string}
              example: '1'
        '503':
          description: store_unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Service Unavailable, status: 503, detail: Redis cannot be reached, code: store_unavailable}
          headers:
            Retry-After:
              required: true
              schema: {type: string}
              example: '1'
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/ProofRequest'}
            example: {seed: '25', rules: classic}
      tags: [proofs]
      operationId: submit_proof
      summary: Get a proof that a game is lost, or a solution that wins it
  /v1/proofs/{job_id}:
    get:
      parameters:
      - in: query
        name: wait
        description: Seconds to wait for the job to end; none by default. A busy service may return sooner.
        schema: {type: number, minimum: 0, maximum: 30}
        required: false
        example: 10
      responses:
        '422':
          description: invalid_request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example:
                title: Unprocessable Entity
                status: 422
                detail: 'colour: is not a field of this request'
                code: invalid_request
                errors:
                - {field: colour, message: is not a field of this request}
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/ProofJob'}
              example:
                id: 5be1d07c4a90f3e23723237563d2b830
                state: done
                created: '2027-01-01T09:30:00.000Z'
                request:
                  seed: '25'
                  rules: {move: runs, space: kings, deal: kings_placed, foundation_return: false}
                  moves: []
                  budget: 1000000
                error: null
                result:
                  verdict: unwinnable
                  proof:
                    format: easthaven-proof-1
                    rules: {move: runs, space: kings, deal: kings_placed, foundation_return: false}
                    table:
                      columns:
                      - down: [4C, 3D]
                        up: [5C]
                      - down: [5H, 9D]
                        up: [5S]
                      - down: [QH, 7D]
                        up: [7H]
                      - down: [JC, TD]
                        up: [7S]
                      - down: [JS, AH]
                        up: [8D]
                      - down: [7C, QS]
                        up: [5D]
                      - down: [4D, 3S]
                        up: [QC]
                      stock: [AS, 6C, 9S, 3C, TS, 2C, 8H, 2S, KS, 2H, 8C, 6D, KC, AD, QD, 3H, 4S, KH,
                        6H, 6S, 9C, 9H, TC, 2D, KD, 4H, JH, TH, 8S, AC, JD]
                    set_aside:
                    - [AC, AS, AD, AH, 2C, 2S, 2D, 2H, 3C, 3S, 3D, 3H, 4C, 4S, 4D, 4H, 5C, 5S, 5D, 5H,
                      6C, 6S, 6D, 6H, 7C, 7S, 7D, 7H, 8C, 8S, 8D, 8H, 9C, 9S, 9D, 9H, TC, TS, TD, TH,
                      JC, JS, JD, JH, QC, QS, QD, QH, KC, KS, KD, KH]
                    - [AC, AS, AD, AH, 2C, 2S, 2D, 2H, 3C, 3S, 3D, 3H, 4C, 4S, 4D, 4H, 5C, 5S, 5D, 5H,
                      6C, 6S, 6D, 6H, 7C, 7S, 7D, 7H, 8C, 8S, 8D, 8H, 9C, 9S, 9D, 9H, TC, TS, TD, TH,
                      JC, JS, JD, JH, QC, QS, QD, QH, KC, KS, KD, KH]
                    - [AC, AS, AD, AH, 2C, 2S, 2D, 2H, 3C, 3S, 3D, 3H, 4C, 4S, 4D, 4H, 5C, 5S, 5D, 5H,
                      6C, 6S, 6D, 6H, 7C, 7S, 7D, 7H, 8C, 8S, 8D, 8H, 9C, 9S, 9D, 9H, TC, TS, TD, TH,
                      JC, JS, JD, JH, QC, QS, QD, QH, KC, KS, KD, KH]
                    - [AC, AS, AD, AH, 2C, 2S, 2D, 2H, 3C, 3S, 3D, 3H, 4C, 4S, 4D, 4H, 5C, 5S, 5D, 5H,
                      6C, 6S, 6D, 6H, 7C, 7S, 7D, 7H, 8C, 8S, 8D, 8H, 9C, 9S, 9D, 9H, TC, TS, TD, TH,
                      JC, JS, JD, JH, QC, QS, QD, QH, KC, KS, KD, KH]
                    - [AC, AS, AD, AH, 2C, 2S, 2D, 2H, 3C, 3S, 3D, 3H, 4C, 4S, 4D, 4H, 5C, 5S, 5D, 5H,
                      6C, 6S, 6D, 6H, 7C, 7S, 7D, 7H, 8C, 8S, 8D, 8H, 9C, 9S, 9D, 9H, TC, TS, TD, TH,
                      JC, JS, JD, JH, QC, QS, QD, QH, KC, KS, KD, KH]
                    - [AC, AS, AD, AH, 2C, 2S, 2D, 2H, 3C, 3S, 3D, 3H, 4C, 4S, 4D, 4H, 5C, 5S, 5D, 5H,
                      6C, 6S, 6D, 6H, 7C, 7S, 7D, 7H, 8C, 8S, 8D, 8H, 9C, 9S, 9D, 9H, TC, TS, TD, TH,
                      JC, JS, JD, JH, QC, QS, QD, QH, KC, KS, KD, KH]
                  solution: null
                  positions: 9
                  seconds: 0.002
        '400':
          description: bad_http, host_not_allowed
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Bad Request, status: 400, detail: Request Line is too large (9023 > 8190),
                code: bad_http}
        '401':
          description: unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Unauthorized, status: 401, detail: 'send a valid key, as in `Authorization:
                  Bearer KEY`', code: unauthorized}
          headers:
            WWW-Authenticate:
              required: true
              schema: {type: string}
              example: Bearer realm="easthaven"
        '403':
          description: not_for_a_token
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Forbidden, status: 403, detail: 'pages from ''https://a.example'' may not
                  call this service', code: origin_not_allowed}
        '404':
          description: not_found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Not Found, status: 404, detail: there is nothing at '/v1/nothing', code: not_found}
        '503':
          description: store_unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Service Unavailable, status: 503, detail: Redis cannot be reached, code: store_unavailable}
          headers:
            Retry-After:
              required: true
              schema: {type: string}
              example: '1'
      tags: [proofs]
      operationId: get_proof
      summary: Read a proof, or wait for it
    parameters:
    - in: path
      name: job_id
      schema: {type: string}
      description: The `id` in the answer to the `POST`. A stored verdict has none.
      required: true
    delete:
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/ProofJob'}
              example:
                id: 5be1d07c4a90f3e23723237563d2b830
                state: done
                created: '2027-01-01T09:30:00.000Z'
                request:
                  seed: '25'
                  rules: {move: runs, space: kings, deal: kings_placed, foundation_return: false}
                  moves: []
                  budget: 1000000
                error: null
                result:
                  verdict: unwinnable
                  proof:
                    format: easthaven-proof-1
                    rules: {move: runs, space: kings, deal: kings_placed, foundation_return: false}
                    table:
                      columns:
                      - down: [4C, 3D]
                        up: [5C]
                      - down: [5H, 9D]
                        up: [5S]
                      - down: [QH, 7D]
                        up: [7H]
                      - down: [JC, TD]
                        up: [7S]
                      - down: [JS, AH]
                        up: [8D]
                      - down: [7C, QS]
                        up: [5D]
                      - down: [4D, 3S]
                        up: [QC]
                      stock: [AS, 6C, 9S, 3C, TS, 2C, 8H, 2S, KS, 2H, 8C, 6D, KC, AD, QD, 3H, 4S, KH,
                        6H, 6S, 9C, 9H, TC, 2D, KD, 4H, JH, TH, 8S, AC, JD]
                    set_aside:
                    - [AC, AS, AD, AH, 2C, 2S, 2D, 2H, 3C, 3S, 3D, 3H, 4C, 4S, 4D, 4H, 5C, 5S, 5D, 5H,
                      6C, 6S, 6D, 6H, 7C, 7S, 7D, 7H, 8C, 8S, 8D, 8H, 9C, 9S, 9D, 9H, TC, TS, TD, TH,
                      JC, JS, JD, JH, QC, QS, QD, QH, KC, KS, KD, KH]
                    - [AC, AS, AD, AH, 2C, 2S, 2D, 2H, 3C, 3S, 3D, 3H, 4C, 4S, 4D, 4H, 5C, 5S, 5D, 5H,
                      6C, 6S, 6D, 6H, 7C, 7S, 7D, 7H, 8C, 8S, 8D, 8H, 9C, 9S, 9D, 9H, TC, TS, TD, TH,
                      JC, JS, JD, JH, QC, QS, QD, QH, KC, KS, KD, KH]
                    - [AC, AS, AD, AH, 2C, 2S, 2D, 2H, 3C, 3S, 3D, 3H, 4C, 4S, 4D, 4H, 5C, 5S, 5D, 5H,
                      6C, 6S, 6D, 6H, 7C, 7S, 7D, 7H, 8C, 8S, 8D, 8H, 9C, 9S, 9D, 9H, TC, TS, TD, TH,
                      JC, JS, JD, JH, QC, QS, QD, QH, KC, KS, KD, KH]
                    - [AC, AS, AD, AH, 2C, 2S, 2D, 2H, 3C, 3S, 3D, 3H, 4C, 4S, 4D, 4H, 5C, 5S, 5D, 5H,
                      6C, 6S, 6D, 6H, 7C, 7S, 7D, 7H, 8C, 8S, 8D, 8H, 9C, 9S, 9D, 9H, TC, TS, TD, TH,
                      JC, JS, JD, JH, QC, QS, QD, QH, KC, KS, KD, KH]
                    - [AC, AS, AD, AH, 2C, 2S, 2D, 2H, 3C, 3S, 3D, 3H, 4C, 4S, 4D, 4H, 5C, 5S, 5D, 5H,
                      6C, 6S, 6D, 6H, 7C, 7S, 7D, 7H, 8C, 8S, 8D, 8H, 9C, 9S, 9D, 9H, TC, TS, TD, TH,
                      JC, JS, JD, JH, QC, QS, QD, QH, KC, KS, KD, KH]
                    - [AC, AS, AD, AH, 2C, 2S, 2D, 2H, 3C, 3S, 3D, 3H, 4C, 4S, 4D, 4H, 5C, 5S, 5D, 5H,
                      6C, 6S, 6D, 6H, 7C, 7S, 7D, 7H, 8C, 8S, 8D, 8H, 9C, 9S, 9D, 9H, TC, TS, TD, TH,
                      JC, JS, JD, JH, QC, QS, QD, QH, KC, KS, KD, KH]
                  solution: null
                  positions: 9
                  seconds: 0.002
        '400':
          description: bad_http, host_not_allowed
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Bad Request, status: 400, detail: Request Line is too large (9023 > 8190),
                code: bad_http}
        '401':
          description: unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Unauthorized, status: 401, detail: 'send a valid key, as in `Authorization:
                  Bearer KEY`', code: unauthorized}
          headers:
            WWW-Authenticate:
              required: true
              schema: {type: string}
              example: Bearer realm="easthaven"
        '403':
          description: origin_not_allowed, not_for_a_token
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Forbidden, status: 403, detail: 'pages from ''https://a.example'' may not
                  call this service', code: origin_not_allowed}
        '404':
          description: not_found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Not Found, status: 404, detail: there is nothing at '/v1/nothing', code: not_found}
        '503':
          description: store_unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Service Unavailable, status: 503, detail: Redis cannot be reached, code: store_unavailable}
          headers:
            Retry-After:
              required: true
              schema: {type: string}
              example: '1'
      tags: [proofs]
      operationId: cancel_proof
      summary: Cancel a proof, unless it has ended
  /v1/reviews:
    post:
      parameters:
      - in: header
        name: Idempotency-Key
        description: 'A new random value, such as a UUID. For 24 hours, sending the same request with
          it again gives what the first one made, with the header `Idempotent-Replayed: true`.'
        schema: {type: string, minLength: 1, maxLength: 255}
        required: false
      - in: query
        name: wait
        description: Seconds to wait for the job to end; none by default. A busy service may return sooner.
        schema: {type: number, minimum: 0, maximum: 30}
        required: false
        example: 10
      responses:
        '422':
          description: invalid_request, illegal_move, key_reused
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example:
                title: Unprocessable Entity
                status: 422
                detail: 'colour: is not a field of this request'
                code: invalid_request
                errors:
                - {field: colour, message: is not a field of this request}
        '202':
          description: The job goes on.
          headers:
            Location:
              description: The job's address.
              schema: {type: string}
            Idempotent-Replayed:
              description: Is there if the request has been sent before with this `Idempotency-Key`.
              schema:
                type: string
                enum: ['true']
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Review'}
              example:
                id: 5be1d07c4a90f3e23723237563d2b830
                state: queued
                created: '2027-01-01T09:30:00.000Z'
                request:
                  seed: '1'
                  rules: {move: runs, space: kings, deal: kings_placed, foundation_return: false}
                  moves: [deal, deal, deal, deal, deal]
                  budget: 100000
                  fair: true
                error: null
                result: null
        '200':
          description: The job has ended.
          headers:
            Location:
              description: The job's address.
              schema: {type: string}
            Idempotent-Replayed:
              description: Is there if the request has been sent before with this `Idempotency-Key`.
              schema:
                type: string
                enum: ['true']
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Review'}
              example:
                id: 5be1d07c4a90f3e23723237563d2b830
                state: done
                created: '2027-01-01T09:30:00.000Z'
                request:
                  seed: '1'
                  rules: {move: runs, space: kings, deal: kings_placed, foundation_return: false}
                  moves: [deal, deal, deal, deal, deal]
                  budget: 100000
                  fair: true
                error: null
                result:
                  winnable_until: 1
                  unwinnable_from: 2
                  losing_move: {index: 1, move: deal}
                  solution: [AS-F, 8C-7, 7H-7, TH-5, 6S-7, 9C-5, 5D-7, 2C-2, 5H-4, deal, 7C-4, 3C-5, 2D-5,
                    4H-3, deal, 2S-F, 8D-5, 8H-3, 6H-1, JS-6, 9D-2, 6C-7, AC-F, deal, AD-F, 3S-F, 4S-F,
                    QH-4, 9S-6, 2D-F, 7S-6, 5S-4, TD-3, KD-6, QS-6, TS-5, JD-6, deal, JH-2, KH-5, 2C-F,
                    3D-F, AH-F, 2H-F, 3H-F, 3C-F, 4C-F, 4H-F, 5S-F, 5C-F, 8S-1, KC-2, 5H-F, 6H-F, 6C-F,
                    7D-1, JC-7, 9H-3, 4D-F, 5D-F, 6D-F, 7C-F, 6S-F, 7H-F, 7D-F, 8C-F, 8D-F, 9C-F, 7S-F,
                    8S-F, 9D-F, 8H-F, 9H-F, TC-F, TH-F, 9S-F, JH-F, TS-F, JS-F, QH-F, TD-F, JD-F, QS-F,
                    KS-F, JC-F, QC-F, KC-F, KH-F, QD-F, KD-F]
                  fair:
                    steps:
                    - index: 0
                      odds: 0.118
                      given_away: 0.032
                      best: [2C-2]
                      luck: 0.146
                    - index: 1
                      odds: 0.232
                      given_away: 0.201
                      best: [AS-F, 6S-4, 7H-2, 8C-7, TH-5, 9C-5]
                      luck: 0.019
                    - index: 2
                      odds: 0.05
                      given_away: 0.043
                      best: [7C-4, 3C-5, 4C-3, AS-F, 5H-6, 4H-3, 2D-3, TH-5, deal]
                      luck: -0.006
                    - index: 3
                      odds: 0.001
                      given_away: 0.0
                      best: [8H-3, deal]
                      luck: 0.0
                    - index: 4
                      odds: 0.001
                      given_away: 0.0
                      best: [AD-F, deal]
                      luck: -0.001
                    odds_at_start: 0.118
                    luck: 0.158
                    given_away: 0.276
                    odds_now: 0.0
                    agreement: 0.0
                    player_version: '4'
        '400':
          description: bad_http, host_not_allowed, malformed_json
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Bad Request, status: 400, detail: Request Line is too large (9023 > 8190),
                code: bad_http}
        '401':
          description: unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Unauthorized, status: 401, detail: 'send a valid key, as in `Authorization:
                  Bearer KEY`', code: unauthorized}
          headers:
            WWW-Authenticate:
              required: true
              schema: {type: string}
              example: Bearer realm="easthaven"
        '403':
          description: origin_not_allowed, keys_not_set, not_for_a_token
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Forbidden, status: 403, detail: 'pages from ''https://a.example'' may not
                  call this service', code: origin_not_allowed}
        '404':
          description: not_found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Not Found, status: 404, detail: there is nothing at '/v1/nothing', code: not_found}
        '413':
          description: too_large
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Request Entity Too Large, status: 413, detail: a body may be 256 KiB at
                  most, code: too_large}
        '429':
          description: queue_full, over_quota
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Too Many Requests, status: 429, detail: '10,000 of your jobs are waiting
                  already; ask again shortly', code: queue_full}
          headers:
            Retry-After:
              required: true
              schema: {type: string}
              example: '1'
        '503':
          description: store_unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Service Unavailable, status: 503, detail: Redis cannot be reached, code: store_unavailable}
          headers:
            Retry-After:
              required: true
              schema: {type: string}
              example: '1'
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/ReviewRequest'}
            example:
              seed: '1'
              rules: classic
              moves: [deal, deal, deal, deal, deal]
      tags: [reviews]
      operationId: submit_review
      summary: Find the move that lost a game
  /v1/reviews/{job_id}:
    get:
      parameters:
      - in: query
        name: wait
        description: Seconds to wait for the job to end; none by default. A busy service may return sooner.
        schema: {type: number, minimum: 0, maximum: 30}
        required: false
        example: 10
      responses:
        '422':
          description: invalid_request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example:
                title: Unprocessable Entity
                status: 422
                detail: 'colour: is not a field of this request'
                code: invalid_request
                errors:
                - {field: colour, message: is not a field of this request}
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Review'}
              example:
                id: 5be1d07c4a90f3e23723237563d2b830
                state: done
                created: '2027-01-01T09:30:00.000Z'
                request:
                  seed: '1'
                  rules: {move: runs, space: kings, deal: kings_placed, foundation_return: false}
                  moves: [deal, deal, deal, deal, deal]
                  budget: 100000
                  fair: true
                error: null
                result:
                  winnable_until: 1
                  unwinnable_from: 2
                  losing_move: {index: 1, move: deal}
                  solution: [AS-F, 8C-7, 7H-7, TH-5, 6S-7, 9C-5, 5D-7, 2C-2, 5H-4, deal, 7C-4, 3C-5, 2D-5,
                    4H-3, deal, 2S-F, 8D-5, 8H-3, 6H-1, JS-6, 9D-2, 6C-7, AC-F, deal, AD-F, 3S-F, 4S-F,
                    QH-4, 9S-6, 2D-F, 7S-6, 5S-4, TD-3, KD-6, QS-6, TS-5, JD-6, deal, JH-2, KH-5, 2C-F,
                    3D-F, AH-F, 2H-F, 3H-F, 3C-F, 4C-F, 4H-F, 5S-F, 5C-F, 8S-1, KC-2, 5H-F, 6H-F, 6C-F,
                    7D-1, JC-7, 9H-3, 4D-F, 5D-F, 6D-F, 7C-F, 6S-F, 7H-F, 7D-F, 8C-F, 8D-F, 9C-F, 7S-F,
                    8S-F, 9D-F, 8H-F, 9H-F, TC-F, TH-F, 9S-F, JH-F, TS-F, JS-F, QH-F, TD-F, JD-F, QS-F,
                    KS-F, JC-F, QC-F, KC-F, KH-F, QD-F, KD-F]
                  fair:
                    steps:
                    - index: 0
                      odds: 0.118
                      given_away: 0.032
                      best: [2C-2]
                      luck: 0.146
                    - index: 1
                      odds: 0.232
                      given_away: 0.201
                      best: [AS-F, 6S-4, 7H-2, 8C-7, TH-5, 9C-5]
                      luck: 0.019
                    - index: 2
                      odds: 0.05
                      given_away: 0.043
                      best: [7C-4, 3C-5, 4C-3, AS-F, 5H-6, 4H-3, 2D-3, TH-5, deal]
                      luck: -0.006
                    - index: 3
                      odds: 0.001
                      given_away: 0.0
                      best: [8H-3, deal]
                      luck: 0.0
                    - index: 4
                      odds: 0.001
                      given_away: 0.0
                      best: [AD-F, deal]
                      luck: -0.001
                    odds_at_start: 0.118
                    luck: 0.158
                    given_away: 0.276
                    odds_now: 0.0
                    agreement: 0.0
                    player_version: '4'
        '400':
          description: bad_http, host_not_allowed
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Bad Request, status: 400, detail: Request Line is too large (9023 > 8190),
                code: bad_http}
        '401':
          description: unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Unauthorized, status: 401, detail: 'send a valid key, as in `Authorization:
                  Bearer KEY`', code: unauthorized}
          headers:
            WWW-Authenticate:
              required: true
              schema: {type: string}
              example: Bearer realm="easthaven"
        '403':
          description: not_for_a_token
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Forbidden, status: 403, detail: 'pages from ''https://a.example'' may not
                  call this service', code: origin_not_allowed}
        '404':
          description: not_found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Not Found, status: 404, detail: there is nothing at '/v1/nothing', code: not_found}
        '503':
          description: store_unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Service Unavailable, status: 503, detail: Redis cannot be reached, code: store_unavailable}
          headers:
            Retry-After:
              required: true
              schema: {type: string}
              example: '1'
      tags: [reviews]
      operationId: get_review
      summary: Read a review, or wait for it
    parameters:
    - in: path
      name: job_id
      schema: {type: string}
      description: The `id` in the answer to the `POST`. A stored verdict has none.
      required: true
    delete:
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Review'}
              example:
                id: 5be1d07c4a90f3e23723237563d2b830
                state: done
                created: '2027-01-01T09:30:00.000Z'
                request:
                  seed: '1'
                  rules: {move: runs, space: kings, deal: kings_placed, foundation_return: false}
                  moves: [deal, deal, deal, deal, deal]
                  budget: 100000
                  fair: true
                error: null
                result:
                  winnable_until: 1
                  unwinnable_from: 2
                  losing_move: {index: 1, move: deal}
                  solution: [AS-F, 8C-7, 7H-7, TH-5, 6S-7, 9C-5, 5D-7, 2C-2, 5H-4, deal, 7C-4, 3C-5, 2D-5,
                    4H-3, deal, 2S-F, 8D-5, 8H-3, 6H-1, JS-6, 9D-2, 6C-7, AC-F, deal, AD-F, 3S-F, 4S-F,
                    QH-4, 9S-6, 2D-F, 7S-6, 5S-4, TD-3, KD-6, QS-6, TS-5, JD-6, deal, JH-2, KH-5, 2C-F,
                    3D-F, AH-F, 2H-F, 3H-F, 3C-F, 4C-F, 4H-F, 5S-F, 5C-F, 8S-1, KC-2, 5H-F, 6H-F, 6C-F,
                    7D-1, JC-7, 9H-3, 4D-F, 5D-F, 6D-F, 7C-F, 6S-F, 7H-F, 7D-F, 8C-F, 8D-F, 9C-F, 7S-F,
                    8S-F, 9D-F, 8H-F, 9H-F, TC-F, TH-F, 9S-F, JH-F, TS-F, JS-F, QH-F, TD-F, JD-F, QS-F,
                    KS-F, JC-F, QC-F, KC-F, KH-F, QD-F, KD-F]
                  fair:
                    steps:
                    - index: 0
                      odds: 0.118
                      given_away: 0.032
                      best: [2C-2]
                      luck: 0.146
                    - index: 1
                      odds: 0.232
                      given_away: 0.201
                      best: [AS-F, 6S-4, 7H-2, 8C-7, TH-5, 9C-5]
                      luck: 0.019
                    - index: 2
                      odds: 0.05
                      given_away: 0.043
                      best: [7C-4, 3C-5, 4C-3, AS-F, 5H-6, 4H-3, 2D-3, TH-5, deal]
                      luck: -0.006
                    - index: 3
                      odds: 0.001
                      given_away: 0.0
                      best: [8H-3, deal]
                      luck: 0.0
                    - index: 4
                      odds: 0.001
                      given_away: 0.0
                      best: [AD-F, deal]
                      luck: -0.001
                    odds_at_start: 0.118
                    luck: 0.158
                    given_away: 0.276
                    odds_now: 0.0
                    agreement: 0.0
                    player_version: '4'
        '400':
          description: bad_http, host_not_allowed
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Bad Request, status: 400, detail: Request Line is too large (9023 > 8190),
                code: bad_http}
        '401':
          description: unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Unauthorized, status: 401, detail: 'send a valid key, as in `Authorization:
                  Bearer KEY`', code: unauthorized}
          headers:
            WWW-Authenticate:
              required: true
              schema: {type: string}
              example: Bearer realm="easthaven"
        '403':
          description: origin_not_allowed, not_for_a_token
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Forbidden, status: 403, detail: 'pages from ''https://a.example'' may not
                  call this service', code: origin_not_allowed}
        '404':
          description: not_found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Not Found, status: 404, detail: there is nothing at '/v1/nothing', code: not_found}
        '503':
          description: store_unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Service Unavailable, status: 503, detail: Redis cannot be reached, code: store_unavailable}
          headers:
            Retry-After:
              required: true
              schema: {type: string}
              example: '1'
      tags: [reviews]
      operationId: cancel_review
      summary: Cancel a review, unless it has ended
  /v1/ratings:
    post:
      parameters:
      - in: header
        name: Idempotency-Key
        description: 'A new random value, such as a UUID. For 24 hours, sending the same request with
          it again gives what the first one made, with the header `Idempotent-Replayed: true`.'
        schema: {type: string, minLength: 1, maxLength: 255}
        required: false
      - in: query
        name: wait
        description: Seconds to wait for the job to end; none by default. A busy service may return sooner.
        schema: {type: number, minimum: 0, maximum: 30}
        required: false
        example: 10
      responses:
        '422':
          description: invalid_request, illegal_move, key_reused
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example:
                title: Unprocessable Entity
                status: 422
                detail: 'colour: is not a field of this request'
                code: invalid_request
                errors:
                - {field: colour, message: is not a field of this request}
        '202':
          description: The job goes on.
          headers:
            Location:
              description: The job's address.
              schema: {type: string}
            Idempotent-Replayed:
              description: Is there if the request has been sent before with this `Idempotency-Key`.
              schema:
                type: string
                enum: ['true']
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Rating'}
              example:
                id: 5be1d07c4a90f3e23723237563d2b830
                state: queued
                created: '2027-01-01T09:30:00.000Z'
                request:
                  seed: '1'
                  rules: {move: runs, space: kings, deal: kings_placed, foundation_return: false}
                  moves: []
                  budget: 100000
                error: null
                result: null
        '200':
          description: The job has ended.
          headers:
            Location:
              description: The job's address.
              schema: {type: string}
            Idempotent-Replayed:
              description: Is there if the request has been sent before with this `Idempotency-Key`.
              schema:
                type: string
                enum: ['true']
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Rating'}
              example:
                id: 5be1d07c4a90f3e23723237563d2b830
                state: done
                created: '2027-01-01T09:30:00.000Z'
                request:
                  seed: '1'
                  rules: {move: runs, space: kings, deal: kings_placed, foundation_return: false}
                  moves: []
                  budget: 100000
                error: null
                result:
                  verdict: winnable
                  solution: [2C-2, deal, AS-F, 7H-2, 5H-4, 8C-7, 6C-7, AC-F, 2C-F, deal, 3C-5, 4H-3, 2D-3,
                    deal, 2S-F, 8H-3, TH-5, 6H-1, deal, AD-F, 3S-F, 4S-F, 7S-3, 9H-2, 4D-3, KD-1, JS-6,
                    QS-1, JD-1, TS-1, 9S-6, 2D-F, 3C-F, deal, JH-2, KH-5, 3D-F, AH-F, 2H-F, 3H-F, 4H-F,
                    5S-F, 4D-F, 8S-1, QH-7, KC-2, 4C-F, 5C-F, 5H-F, 6H-F, 6C-F, 7H-F, 7C-F, 6S-F, 7S-F,
                    8H-F, 8S-F, 8C-F, 9H-F, 9C-F, 5D-F, 9S-F, TH-F, TS-F, JH-F, JS-F, JD-5, QS-F, KS-F,
                    6D-F, JC-2, 9D-3, 7D-F, 8D-F, 9D-F, TC-F, JC-F, QH-F, TD-F, JD-F, QC-F, KC-F, KH-F,
                    QD-F, KD-F]
                  par: 85
                  difficulty: medium
                  ease: 0.409338
                  solver: '4'
                  player_version: '4'
        '400':
          description: bad_http, host_not_allowed, malformed_json
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Bad Request, status: 400, detail: Request Line is too large (9023 > 8190),
                code: bad_http}
        '401':
          description: unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Unauthorized, status: 401, detail: 'send a valid key, as in `Authorization:
                  Bearer KEY`', code: unauthorized}
          headers:
            WWW-Authenticate:
              required: true
              schema: {type: string}
              example: Bearer realm="easthaven"
        '403':
          description: origin_not_allowed, not_for_a_token
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Forbidden, status: 403, detail: 'pages from ''https://a.example'' may not
                  call this service', code: origin_not_allowed}
        '404':
          description: not_found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Not Found, status: 404, detail: there is nothing at '/v1/nothing', code: not_found}
        '413':
          description: too_large
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Request Entity Too Large, status: 413, detail: a body may be 256 KiB at
                  most, code: too_large}
        '429':
          description: queue_full, over_quota
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Too Many Requests, status: 429, detail: '10,000 of your jobs are waiting
                  already; ask again shortly', code: queue_full}
          headers:
            Retry-After:
              required: true
              schema: {type: string}
              example: '1'
        '503':
          description: store_unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Service Unavailable, status: 503, detail: Redis cannot be reached, code: store_unavailable}
          headers:
            Retry-After:
              required: true
              schema: {type: string}
              example: '1'
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/SearchRequest'}
            example: {seed: '1', rules: classic}
      tags: [ratings]
      operationId: submit_rating
      summary: Get a game's par, its grade and its ease
  /v1/ratings/{job_id}:
    get:
      parameters:
      - in: query
        name: wait
        description: Seconds to wait for the job to end; none by default. A busy service may return sooner.
        schema: {type: number, minimum: 0, maximum: 30}
        required: false
        example: 10
      responses:
        '422':
          description: invalid_request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example:
                title: Unprocessable Entity
                status: 422
                detail: 'colour: is not a field of this request'
                code: invalid_request
                errors:
                - {field: colour, message: is not a field of this request}
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Rating'}
              example:
                id: 5be1d07c4a90f3e23723237563d2b830
                state: done
                created: '2027-01-01T09:30:00.000Z'
                request:
                  seed: '1'
                  rules: {move: runs, space: kings, deal: kings_placed, foundation_return: false}
                  moves: []
                  budget: 100000
                error: null
                result:
                  verdict: winnable
                  solution: [2C-2, deal, AS-F, 7H-2, 5H-4, 8C-7, 6C-7, AC-F, 2C-F, deal, 3C-5, 4H-3, 2D-3,
                    deal, 2S-F, 8H-3, TH-5, 6H-1, deal, AD-F, 3S-F, 4S-F, 7S-3, 9H-2, 4D-3, KD-1, JS-6,
                    QS-1, JD-1, TS-1, 9S-6, 2D-F, 3C-F, deal, JH-2, KH-5, 3D-F, AH-F, 2H-F, 3H-F, 4H-F,
                    5S-F, 4D-F, 8S-1, QH-7, KC-2, 4C-F, 5C-F, 5H-F, 6H-F, 6C-F, 7H-F, 7C-F, 6S-F, 7S-F,
                    8H-F, 8S-F, 8C-F, 9H-F, 9C-F, 5D-F, 9S-F, TH-F, TS-F, JH-F, JS-F, JD-5, QS-F, KS-F,
                    6D-F, JC-2, 9D-3, 7D-F, 8D-F, 9D-F, TC-F, JC-F, QH-F, TD-F, JD-F, QC-F, KC-F, KH-F,
                    QD-F, KD-F]
                  par: 85
                  difficulty: medium
                  ease: 0.409338
                  solver: '4'
                  player_version: '4'
        '400':
          description: bad_http, host_not_allowed
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Bad Request, status: 400, detail: Request Line is too large (9023 > 8190),
                code: bad_http}
        '401':
          description: unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Unauthorized, status: 401, detail: 'send a valid key, as in `Authorization:
                  Bearer KEY`', code: unauthorized}
          headers:
            WWW-Authenticate:
              required: true
              schema: {type: string}
              example: Bearer realm="easthaven"
        '403':
          description: not_for_a_token
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Forbidden, status: 403, detail: 'pages from ''https://a.example'' may not
                  call this service', code: origin_not_allowed}
        '404':
          description: not_found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Not Found, status: 404, detail: there is nothing at '/v1/nothing', code: not_found}
        '503':
          description: store_unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Service Unavailable, status: 503, detail: Redis cannot be reached, code: store_unavailable}
          headers:
            Retry-After:
              required: true
              schema: {type: string}
              example: '1'
      tags: [ratings]
      operationId: get_rating
      summary: Read a rating, or wait for it
    parameters:
    - in: path
      name: job_id
      schema: {type: string}
      description: The `id` in the answer to the `POST`. A stored verdict has none.
      required: true
    delete:
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Rating'}
              example:
                id: 5be1d07c4a90f3e23723237563d2b830
                state: done
                created: '2027-01-01T09:30:00.000Z'
                request:
                  seed: '1'
                  rules: {move: runs, space: kings, deal: kings_placed, foundation_return: false}
                  moves: []
                  budget: 100000
                error: null
                result:
                  verdict: winnable
                  solution: [2C-2, deal, AS-F, 7H-2, 5H-4, 8C-7, 6C-7, AC-F, 2C-F, deal, 3C-5, 4H-3, 2D-3,
                    deal, 2S-F, 8H-3, TH-5, 6H-1, deal, AD-F, 3S-F, 4S-F, 7S-3, 9H-2, 4D-3, KD-1, JS-6,
                    QS-1, JD-1, TS-1, 9S-6, 2D-F, 3C-F, deal, JH-2, KH-5, 3D-F, AH-F, 2H-F, 3H-F, 4H-F,
                    5S-F, 4D-F, 8S-1, QH-7, KC-2, 4C-F, 5C-F, 5H-F, 6H-F, 6C-F, 7H-F, 7C-F, 6S-F, 7S-F,
                    8H-F, 8S-F, 8C-F, 9H-F, 9C-F, 5D-F, 9S-F, TH-F, TS-F, JH-F, JS-F, JD-5, QS-F, KS-F,
                    6D-F, JC-2, 9D-3, 7D-F, 8D-F, 9D-F, TC-F, JC-F, QH-F, TD-F, JD-F, QC-F, KC-F, KH-F,
                    QD-F, KD-F]
                  par: 85
                  difficulty: medium
                  ease: 0.409338
                  solver: '4'
                  player_version: '4'
        '400':
          description: bad_http, host_not_allowed
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Bad Request, status: 400, detail: Request Line is too large (9023 > 8190),
                code: bad_http}
        '401':
          description: unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Unauthorized, status: 401, detail: 'send a valid key, as in `Authorization:
                  Bearer KEY`', code: unauthorized}
          headers:
            WWW-Authenticate:
              required: true
              schema: {type: string}
              example: Bearer realm="easthaven"
        '403':
          description: origin_not_allowed, not_for_a_token
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Forbidden, status: 403, detail: 'pages from ''https://a.example'' may not
                  call this service', code: origin_not_allowed}
        '404':
          description: not_found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Not Found, status: 404, detail: there is nothing at '/v1/nothing', code: not_found}
        '503':
          description: store_unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Service Unavailable, status: 503, detail: Redis cannot be reached, code: store_unavailable}
          headers:
            Retry-After:
              required: true
              schema: {type: string}
              example: '1'
      tags: [ratings]
      operationId: cancel_rating
      summary: Cancel a rating, unless it has ended
  /v1/surveys:
    post:
      parameters:
      - in: header
        name: Idempotency-Key
        description: 'A new random value, such as a UUID. For 24 hours, sending the same request with
          it again gives what the first one made, with the header `Idempotent-Replayed: true`.'
        schema: {type: string, minLength: 1, maxLength: 255}
        required: false
      - in: query
        name: wait
        description: Seconds to wait for the job to end; none by default. A busy service may return sooner.
        schema: {type: number, minimum: 0, maximum: 30}
        required: false
        example: 10
      responses:
        '422':
          description: invalid_request, illegal_move, key_reused
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example:
                title: Unprocessable Entity
                status: 422
                detail: 'colour: is not a field of this request'
                code: invalid_request
                errors:
                - {field: colour, message: is not a field of this request}
        '202':
          description: The job goes on.
          headers:
            Location:
              description: The job's address.
              schema: {type: string}
            Idempotent-Replayed:
              description: Is there if the request has been sent before with this `Idempotency-Key`.
              schema:
                type: string
                enum: ['true']
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Survey'}
              example:
                id: 5be1d07c4a90f3e23723237563d2b830
                state: queued
                created: '2027-01-01T09:30:00.000Z'
                request:
                  question: solve
                  rules: {move: runs, space: any, deal: any_time, foundation_return: false}
                  count: 5
                  first_seed: 1
                  prefix: ''
                  budget: 100000
                  player: solver
                error: null
                progress: {done: 0, total: 5}
                result: null
        '200':
          description: The job has ended.
          headers:
            Location:
              description: The job's address.
              schema: {type: string}
            Idempotent-Replayed:
              description: Is there if the request has been sent before with this `Idempotency-Key`.
              schema:
                type: string
                enum: ['true']
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Survey'}
              example:
                id: 5be1d07c4a90f3e23723237563d2b830
                state: done
                created: '2027-01-01T09:30:00.000Z'
                request:
                  question: solve
                  rules: {move: runs, space: any, deal: any_time, foundation_return: false}
                  count: 5
                  first_seed: 1
                  prefix: ''
                  budget: 100000
                  player: solver
                error: null
                progress: {done: 5, total: 5}
                result:
                  deals: 5
                  outcomes:
                    winnable: {count: 4, share: 0.8, low: 0.375535, high: 0.963776}
                    unwinnable: {count: 1, share: 0.2, low: 0.036224, high: 0.624465}
                    undecided: {count: 0, share: 0.0, low: 0.0, high: 0.434482}
                  frozen_openings: {count: 1, share: 0.2, low: 0.036224, high: 0.624465}
                  hidden_aces: 1.6
                  solver: '4'
        '400':
          description: bad_http, host_not_allowed, malformed_json
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Bad Request, status: 400, detail: Request Line is too large (9023 > 8190),
                code: bad_http}
        '401':
          description: unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Unauthorized, status: 401, detail: 'send a valid key, as in `Authorization:
                  Bearer KEY`', code: unauthorized}
          headers:
            WWW-Authenticate:
              required: true
              schema: {type: string}
              example: Bearer realm="easthaven"
        '403':
          description: origin_not_allowed, not_for_a_token
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Forbidden, status: 403, detail: 'pages from ''https://a.example'' may not
                  call this service', code: origin_not_allowed}
        '404':
          description: not_found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Not Found, status: 404, detail: there is nothing at '/v1/nothing', code: not_found}
        '413':
          description: too_large
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Request Entity Too Large, status: 413, detail: a body may be 256 KiB at
                  most, code: too_large}
        '429':
          description: queue_full, over_quota, too_busy
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Too Many Requests, status: 429, detail: '10,000 of your jobs are waiting
                  already; ask again shortly', code: queue_full}
          headers:
            Retry-After:
              required: true
              schema: {type: string}
              example: '1'
        '503':
          description: store_unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Service Unavailable, status: 503, detail: Redis cannot be reached, code: store_unavailable}
          headers:
            Retry-After:
              required: true
              schema: {type: string}
              example: '1'
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/SurveyRequest'}
            example: {rules: open, count: 5}
      tags: [surveys]
      operationId: submit_survey
      summary: Ask one question of many games, and count the outcomes
  /v1/surveys/{job_id}:
    get:
      parameters:
      - in: query
        name: wait
        description: Seconds to wait for the job to end; none by default. A busy service may return sooner.
        schema: {type: number, minimum: 0, maximum: 30}
        required: false
        example: 10
      responses:
        '422':
          description: invalid_request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example:
                title: Unprocessable Entity
                status: 422
                detail: 'colour: is not a field of this request'
                code: invalid_request
                errors:
                - {field: colour, message: is not a field of this request}
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Survey'}
              example:
                id: 5be1d07c4a90f3e23723237563d2b830
                state: done
                created: '2027-01-01T09:30:00.000Z'
                request:
                  question: solve
                  rules: {move: runs, space: any, deal: any_time, foundation_return: false}
                  count: 5
                  first_seed: 1
                  prefix: ''
                  budget: 100000
                  player: solver
                error: null
                progress: {done: 5, total: 5}
                result:
                  deals: 5
                  outcomes:
                    winnable: {count: 4, share: 0.8, low: 0.375535, high: 0.963776}
                    unwinnable: {count: 1, share: 0.2, low: 0.036224, high: 0.624465}
                    undecided: {count: 0, share: 0.0, low: 0.0, high: 0.434482}
                  frozen_openings: {count: 1, share: 0.2, low: 0.036224, high: 0.624465}
                  hidden_aces: 1.6
                  solver: '4'
        '400':
          description: bad_http, host_not_allowed
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Bad Request, status: 400, detail: Request Line is too large (9023 > 8190),
                code: bad_http}
        '401':
          description: unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Unauthorized, status: 401, detail: 'send a valid key, as in `Authorization:
                  Bearer KEY`', code: unauthorized}
          headers:
            WWW-Authenticate:
              required: true
              schema: {type: string}
              example: Bearer realm="easthaven"
        '403':
          description: not_for_a_token
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Forbidden, status: 403, detail: 'pages from ''https://a.example'' may not
                  call this service', code: origin_not_allowed}
        '404':
          description: not_found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Not Found, status: 404, detail: there is nothing at '/v1/nothing', code: not_found}
        '503':
          description: store_unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Service Unavailable, status: 503, detail: Redis cannot be reached, code: store_unavailable}
          headers:
            Retry-After:
              required: true
              schema: {type: string}
              example: '1'
      tags: [surveys]
      operationId: get_survey
      summary: Read a survey, or wait for it
    parameters:
    - in: path
      name: job_id
      schema: {type: string}
      description: The `id` in the answer to the `POST`. A stored verdict has none.
      required: true
    delete:
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Survey'}
              example:
                id: 5be1d07c4a90f3e23723237563d2b830
                state: done
                created: '2027-01-01T09:30:00.000Z'
                request:
                  question: solve
                  rules: {move: runs, space: any, deal: any_time, foundation_return: false}
                  count: 5
                  first_seed: 1
                  prefix: ''
                  budget: 100000
                  player: solver
                error: null
                progress: {done: 5, total: 5}
                result:
                  deals: 5
                  outcomes:
                    winnable: {count: 4, share: 0.8, low: 0.375535, high: 0.963776}
                    unwinnable: {count: 1, share: 0.2, low: 0.036224, high: 0.624465}
                    undecided: {count: 0, share: 0.0, low: 0.0, high: 0.434482}
                  frozen_openings: {count: 1, share: 0.2, low: 0.036224, high: 0.624465}
                  hidden_aces: 1.6
                  solver: '4'
        '400':
          description: bad_http, host_not_allowed
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Bad Request, status: 400, detail: Request Line is too large (9023 > 8190),
                code: bad_http}
        '401':
          description: unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Unauthorized, status: 401, detail: 'send a valid key, as in `Authorization:
                  Bearer KEY`', code: unauthorized}
          headers:
            WWW-Authenticate:
              required: true
              schema: {type: string}
              example: Bearer realm="easthaven"
        '403':
          description: origin_not_allowed, not_for_a_token
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Forbidden, status: 403, detail: 'pages from ''https://a.example'' may not
                  call this service', code: origin_not_allowed}
        '404':
          description: not_found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Not Found, status: 404, detail: there is nothing at '/v1/nothing', code: not_found}
        '503':
          description: store_unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Service Unavailable, status: 503, detail: Redis cannot be reached, code: store_unavailable}
          headers:
            Retry-After:
              required: true
              schema: {type: string}
              example: '1'
      tags: [surveys]
      operationId: cancel_survey
      summary: Cancel a survey, unless it has ended
  /v1/surveys/{job_id}/deals:
    get:
      parameters:
      - in: query
        name: outcome
        description: Only the deals with this outcome.
        schema: {$ref: '#/components/schemas/Outcome'}
        required: false
      - in: query
        name: include
        description: '`moves` gives each row its `line`.'
        schema: {$ref: '#/components/schemas/RowExtra'}
        required: false
      responses:
        '422':
          description: invalid_request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example:
                title: Unprocessable Entity
                status: 422
                detail: 'colour: is not a field of this request'
                code: invalid_request
                errors:
                - {field: colour, message: is not a field of this request}
        '200':
          description: OK
          content:
            application/x-ndjson:
              schema: {$ref: '#/components/schemas/SurveyRow'}
              example: '{"seed": "1", "outcome": "winnable", "positions": 731, "moves": 90}

                {"seed": "2", "outcome": "winnable", "positions": 188, "moves": 92}

                {"seed": "3", "outcome": "winnable", "positions": 308, "moves": 77}

                {"seed": "4", "outcome": "unwinnable", "positions": 5159, "moves": null}

                {"seed": "5", "outcome": "winnable", "positions": 696, "moves": 98}

                '
            text/csv:
              schema: {type: string}
              example: "seed,outcome,positions,moves\r\n1,winnable,731,90\r\n2,winnable,188,92\r\n3,winnable,308,77\r\
                \n4,unwinnable,5159,\r\n5,winnable,696,98\r\n"
        '400':
          description: bad_http, host_not_allowed
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Bad Request, status: 400, detail: Request Line is too large (9023 > 8190),
                code: bad_http}
        '401':
          description: unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Unauthorized, status: 401, detail: 'send a valid key, as in `Authorization:
                  Bearer KEY`', code: unauthorized}
          headers:
            WWW-Authenticate:
              required: true
              schema: {type: string}
              example: Bearer realm="easthaven"
        '403':
          description: not_for_a_token
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Forbidden, status: 403, detail: 'pages from ''https://a.example'' may not
                  call this service', code: origin_not_allowed}
        '404':
          description: not_found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Not Found, status: 404, detail: there is nothing at '/v1/nothing', code: not_found}
        '429':
          description: queue_full
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Too Many Requests, status: 429, detail: '10,000 of your jobs are waiting
                  already; ask again shortly', code: queue_full}
          headers:
            Retry-After:
              required: true
              schema: {type: string}
              example: '1'
        '503':
          description: store_unavailable, no_worker
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Service Unavailable, status: 503, detail: Redis cannot be reached, code: store_unavailable}
          headers:
            Retry-After:
              required: true
              schema: {type: string}
              example: '1'
      summary: Stream a row for each finished deal, in order
      description: 'Read the answer as text. Each line is a `SurveyRow` in JSON, or with `Accept: text/csv`
        a line

        of CSV.'
      tags: [surveys]
      operationId: get_survey_deals
    parameters:
    - in: path
      name: job_id
      schema: {type: string}
      description: The `id` in the answer to the `POST`. A stored verdict has none.
      required: true
  /v1/jobs:
    get:
      parameters:
      - in: query
        name: state
        description: Only jobs in this state.
        schema: {$ref: '#/components/schemas/JobState'}
        required: false
      - in: query
        name: kind
        description: Only jobs of this kind.
        schema: {$ref: '#/components/schemas/JobKind'}
        required: false
        example: solve
      - in: query
        name: limit
        description: The most jobs in a page; 50 by default.
        schema: {type: integer, minimum: 1, maximum: 200}
        required: false
      - in: query
        name: before
        description: As in the `next` of the page before.
        schema: {type: integer, minimum: 1, maximum: 9007199254740991}
        required: false
      responses:
        '422':
          description: invalid_request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example:
                title: Unprocessable Entity
                status: 422
                detail: 'colour: is not a field of this request'
                code: invalid_request
                errors:
                - {field: colour, message: is not a field of this request}
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/JobList'}
              example:
                jobs:
                - id: 5be1d07c4a90f3e23723237563d2b830
                  kind: solve
                  state: done
                  created: '2027-01-01T09:30:00.000Z'
                  rules: {move: runs, space: kings, deal: kings_placed, foundation_return: false}
                  seed: example
                  count: null
                  budget: 100000
                  location: /v1/solves/5be1d07c4a90f3e23723237563d2b830
                next: null
        '400':
          description: bad_http, host_not_allowed
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Bad Request, status: 400, detail: Request Line is too large (9023 > 8190),
                code: bad_http}
        '401':
          description: unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Unauthorized, status: 401, detail: 'send a valid key, as in `Authorization:
                  Bearer KEY`', code: unauthorized}
          headers:
            WWW-Authenticate:
              required: true
              schema: {type: string}
              example: Bearer realm="easthaven"
        '403':
          description: keys_not_set, not_for_a_token
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Forbidden, status: 403, detail: 'pages from ''https://a.example'' may not
                  call this service', code: origin_not_allowed}
        '503':
          description: store_unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Service Unavailable, status: 503, detail: Redis cannot be reached, code: store_unavailable}
          headers:
            Retry-After:
              required: true
              schema: {type: string}
              example: '1'
      summary: List this app's jobs, the newest first
      description: This needs a service with keys.
      tags: [jobs]
      operationId: list_jobs
  /v1/jobs/{job_id}:
    delete:
      parameters: []
      responses:
        '422':
          description: invalid_request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example:
                title: Unprocessable Entity
                status: 422
                detail: 'colour: is not a field of this request'
                code: invalid_request
                errors:
                - {field: colour, message: is not a field of this request}
        '204': {description: The job is gone.}
        '400':
          description: bad_http, host_not_allowed
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Bad Request, status: 400, detail: Request Line is too large (9023 > 8190),
                code: bad_http}
        '401':
          description: unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Unauthorized, status: 401, detail: 'send a valid key, as in `Authorization:
                  Bearer KEY`', code: unauthorized}
          headers:
            WWW-Authenticate:
              required: true
              schema: {type: string}
              example: Bearer realm="easthaven"
        '403':
          description: origin_not_allowed, not_for_a_token
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Forbidden, status: 403, detail: 'pages from ''https://a.example'' may not
                  call this service', code: origin_not_allowed}
        '404':
          description: not_found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Not Found, status: 404, detail: there is nothing at '/v1/nothing', code: not_found}
        '503':
          description: store_unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Service Unavailable, status: 503, detail: Redis cannot be reached, code: store_unavailable}
          headers:
            Retry-After:
              required: true
              schema: {type: string}
              example: '1'
      summary: Delete a job and its rows, whether or not it has ended
      tags: [jobs]
      operationId: delete_job
    parameters:
    - in: path
      name: job_id
      schema: {type: string}
      description: The `id` in the answer to the `POST`. A stored verdict has none.
      required: true
  /v1/games:
    post:
      parameters:
      - in: header
        name: Idempotency-Key
        description: 'A new random value, such as a UUID. For 24 hours, sending the same request with
          it again gives what the first one made, with the header `Idempotent-Replayed: true`.'
        schema: {type: string, minLength: 1, maxLength: 255}
        required: false
      responses:
        '422':
          description: invalid_request, key_reused
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example:
                title: Unprocessable Entity
                status: 422
                detail: 'colour: is not a field of this request'
                code: invalid_request
                errors:
                - {field: colour, message: is not a field of this request}
        '200':
          description: The player's attempt at this named deal, with another token.
          headers:
            Location:
              description: The game's address.
              schema: {type: string}
            Idempotent-Replayed:
              description: Is there if the request has been sent before with this `Idempotency-Key`.
              schema:
                type: string
                enum: ['true']
          content:
            application/json:
              schema: {$ref: '#/components/schemas/OpenedGame'}
              example:
                id: 5be1d07c4a90f3e237232375
                state: playing
                version: 0
                rules: {move: runs, space: kings, deal: kings_placed, foundation_return: false}
                player: player-17
                tag: null
                closes: null
                home: 0
                undos: 0
                hints: 0
                started: '2027-01-01T09:30:00.000Z'
                ended: null
                seconds: null
                error: null
                position:
                  columns:
                  - hidden: 2
                    cards: [7S]
                  - hidden: 2
                    cards: [3D]
                  - hidden: 2
                    cards: [5S]
                  - hidden: 2
                    cards: [2C]
                  - hidden: 2
                    cards: [QS]
                  - hidden: 2
                    cards: [9C]
                  - hidden: 2
                    cards: [9D]
                  foundations: {C: 0, D: 0, H: 0, S: 0}
                  stock: 31
                legal_moves: [2C-2, deal]
                moves: []
                token: game-5be1d07c4a90f3e237232375-8b66d37dc582d4fb06e99130c52198ef
        '201':
          description: Created
          headers:
            Location:
              description: The game's address.
              schema: {type: string}
            Idempotent-Replayed:
              description: Is there if the request has been sent before with this `Idempotency-Key`.
              schema:
                type: string
                enum: ['true']
          content:
            application/json:
              schema: {$ref: '#/components/schemas/OpenedGame'}
              example:
                id: 5be1d07c4a90f3e237232375
                state: playing
                version: 0
                rules: {move: runs, space: kings, deal: kings_placed, foundation_return: false}
                player: player-17
                tag: null
                closes: null
                home: 0
                undos: 0
                hints: 0
                started: '2027-01-01T09:30:00.000Z'
                ended: null
                seconds: null
                error: null
                position:
                  columns:
                  - hidden: 2
                    cards: [7S]
                  - hidden: 2
                    cards: [3D]
                  - hidden: 2
                    cards: [5S]
                  - hidden: 2
                    cards: [2C]
                  - hidden: 2
                    cards: [QS]
                  - hidden: 2
                    cards: [9C]
                  - hidden: 2
                    cards: [9D]
                  foundations: {C: 0, D: 0, H: 0, S: 0}
                  stock: 31
                legal_moves: [2C-2, deal]
                moves: []
                token: game-5be1d07c4a90f3e237232375-8b66d37dc582d4fb06e99130c52198ef
        '400':
          description: bad_http, host_not_allowed, malformed_json
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Bad Request, status: 400, detail: Request Line is too large (9023 > 8190),
                code: bad_http}
        '401':
          description: unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Unauthorized, status: 401, detail: 'send a valid key, as in `Authorization:
                  Bearer KEY`', code: unauthorized}
          headers:
            WWW-Authenticate:
              required: true
              schema: {type: string}
              example: Bearer realm="easthaven"
        '403':
          description: origin_not_allowed, not_for_a_token
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Forbidden, status: 403, detail: 'pages from ''https://a.example'' may not
                  call this service', code: origin_not_allowed}
        '404':
          description: not_found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Not Found, status: 404, detail: there is nothing at '/v1/nothing', code: not_found}
        '409':
          description: already_played, other_terms, contest_closed
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Conflict, status: 409, detail: 'the game is at version 3, not 2: read it
                  again', code: stale_version}
        '413':
          description: too_large
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Request Entity Too Large, status: 413, detail: a body may be 256 KiB at
                  most, code: too_large}
        '429':
          description: queue_full, over_quota, too_busy
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Too Many Requests, status: 429, detail: '10,000 of your jobs are waiting
                  already; ask again shortly', code: queue_full}
          headers:
            Retry-After:
              required: true
              schema: {type: string}
              example: '1'
        '503':
          description: store_unavailable, deal_not_ready
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Service Unavailable, status: 503, detail: Redis cannot be reached, code: store_unavailable}
          headers:
            Retry-After:
              required: true
              schema: {type: string}
              example: '1'
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/NewGameRequest'}
            example: {seed: '1', player: player-17, undo: true, hints: true}
      summary: Start a game, or resume a player's attempt at a named deal
      description: 'To play it on `/docs`, press Authorize and paste the answer''s `token` into the box
        named token.

        Then give the answer''s `id` as `game_id`.'
      tags: [held_games]
      operationId: start_game
    get:
      parameters:
      - in: query
        name: name
        description: The standings of this named deal.
        schema: {type: string}
        required: false
      - in: query
        name: player
        description: This player's games, the newest first.
        schema: {type: string}
        required: false
        example: player-17
      - in: query
        name: order
        description: 'With `name`: wins by fewest `moves`, which is the default, or by `time`. Or all
          games as they `started`, which no move changes. By itself, `changed` gives the feed: all the
          app''s games, the longest unchanged first.'
        schema: {$ref: '#/components/schemas/GameOrder'}
        required: false
      - in: query
        name: limit
        description: The most games in a page; 50 by default.
        schema: {type: integer, minimum: 1, maximum: 200}
        required: false
      - in: query
        name: after
        description: As in the `next` of the page before.
        schema: {type: string}
        required: false
      responses:
        '422':
          description: invalid_request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example:
                title: Unprocessable Entity
                status: 422
                detail: 'colour: is not a field of this request'
                code: invalid_request
                errors:
                - {field: colour, message: is not a field of this request}
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/GameList'}
              example:
                games:
                - id: 5be1d07c4a90f3e237232375
                  state: playing
                  version: 0
                  rules: {move: runs, space: kings, deal: kings_placed, foundation_return: false}
                  player: player-17
                  tag: null
                  closes: null
                  home: 0
                  undos: 0
                  hints: 0
                  started: '2027-01-01T09:30:00.000Z'
                  ended: null
                  seconds: null
                  error: null
                  move_count: 0
                  rank: null
                  total: null
                total: null
                final: null
                next: null
        '400':
          description: bad_http, host_not_allowed
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Bad Request, status: 400, detail: Request Line is too large (9023 > 8190),
                code: bad_http}
        '401':
          description: unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Unauthorized, status: 401, detail: 'send a valid key, as in `Authorization:
                  Bearer KEY`', code: unauthorized}
          headers:
            WWW-Authenticate:
              required: true
              schema: {type: string}
              example: Bearer realm="easthaven"
        '403':
          description: keys_not_set, not_for_a_token
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Forbidden, status: 403, detail: 'pages from ''https://a.example'' may not
                  call this service', code: origin_not_allowed}
        '503':
          description: store_unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Service Unavailable, status: 503, detail: Redis cannot be reached, code: store_unavailable}
          headers:
            Retry-After:
              required: true
              schema: {type: string}
              example: '1'
      summary: List a named deal's standings, a player's games, or the feed of all games
      description: 'Nothing in the answer gives away the name or a card, so it can be shown to all.

        The feed, or a list by `player` alone as in the example, needs a service with keys.'
      tags: [held_games]
      operationId: list_games
    delete:
      parameters:
      - in: query
        name: player
        description: Whose games to erase.
        schema: {type: string}
        required: true
        example: player-99
      - in: query
        name: name
        description: Only the games of this named deal.
        schema: {type: string}
        required: false
      responses:
        '422':
          description: invalid_request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example:
                title: Unprocessable Entity
                status: 422
                detail: 'colour: is not a field of this request'
                code: invalid_request
                errors:
                - {field: colour, message: is not a field of this request}
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Erased'}
              example: {erased: 0}
        '400':
          description: bad_http, host_not_allowed
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Bad Request, status: 400, detail: Request Line is too large (9023 > 8190),
                code: bad_http}
        '401':
          description: unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Unauthorized, status: 401, detail: 'send a valid key, as in `Authorization:
                  Bearer KEY`', code: unauthorized}
          headers:
            WWW-Authenticate:
              required: true
              schema: {type: string}
              example: Bearer realm="easthaven"
        '403':
          description: origin_not_allowed, keys_not_set, not_for_a_token
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Forbidden, status: 403, detail: 'pages from ''https://a.example'' may not
                  call this service', code: origin_not_allowed}
        '503':
          description: store_unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Service Unavailable, status: 503, detail: Redis cannot be reached, code: store_unavailable}
          headers:
            Retry-After:
              required: true
              schema: {type: string}
              example: '1'
      summary: Erase a player's games
      description: 'Their tokens and their places in lists go with them. The player''s attempts stay spent.

        This needs a service with keys.'
      tags: [held_games]
      operationId: erase_games
  /v1/games/{game_id}/moves:
    post:
      parameters: []
      responses:
        '422':
          description: invalid_request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example:
                title: Unprocessable Entity
                status: 422
                detail: 'colour: is not a field of this request'
                code: invalid_request
                errors:
                - {field: colour, message: is not a field of this request}
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/HeldGame'}
              example:
                id: 5be1d07c4a90f3e237232375
                state: playing
                version: 1
                rules: {move: runs, space: kings, deal: kings_placed, foundation_return: false}
                player: player-17
                tag: null
                closes: null
                home: 0
                undos: 0
                hints: 0
                started: '2027-01-01T09:30:00.000Z'
                ended: null
                seconds: null
                error: null
                position:
                  columns:
                  - hidden: 2
                    cards: [7S, TH]
                  - hidden: 2
                    cards: [3D, 2C, 8C]
                  - hidden: 2
                    cards: [5S, 5H]
                  - hidden: 1
                    cards: [6C, 7H]
                  - hidden: 2
                    cards: [QS, JS]
                  - hidden: 2
                    cards: [9C, 6S]
                  - hidden: 2
                    cards: [9D, AS]
                  foundations: {C: 0, D: 0, H: 0, S: 0}
                  stock: 24
                legal_moves: [AS-F, 7H-2, 6S-4, TH-5, 5H-6, deal]
                moves: [2C-2, deal]
        '400':
          description: bad_http, host_not_allowed, malformed_json
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Bad Request, status: 400, detail: Request Line is too large (9023 > 8190),
                code: bad_http}
        '401':
          description: unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Unauthorized, status: 401, detail: 'send a valid key, as in `Authorization:
                  Bearer KEY`', code: unauthorized}
          headers:
            WWW-Authenticate:
              required: true
              schema: {type: string}
              example: Bearer realm="easthaven"
        '403':
          description: origin_not_allowed, not_for_a_token
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Forbidden, status: 403, detail: 'pages from ''https://a.example'' may not
                  call this service', code: origin_not_allowed}
        '404':
          description: not_found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Not Found, status: 404, detail: there is nothing at '/v1/nothing', code: not_found}
        '409':
          description: stale_version, game_over
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Conflict, status: 409, detail: 'the game is at version 3, not 2: read it
                  again', code: stale_version}
        '413':
          description: too_large
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Request Entity Too Large, status: 413, detail: a body may be 256 KiB at
                  most, code: too_large}
        '503':
          description: store_unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Service Unavailable, status: 503, detail: Redis cannot be reached, code: store_unavailable}
          headers:
            Retry-After:
              required: true
              schema: {type: string}
              example: '1'
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/MovesRequest'}
            example:
              version: 0
              moves: [2C-2, deal]
      summary: Play moves
      description: 'An illegal one is reported in `error`, and those before it stand. It is safe to send
        a request

        again.'
      tags: [held_games]
      operationId: play_moves
      security:
      - token: []
      - key: []
    parameters:
    - in: path
      name: game_id
      schema: {type: string}
      required: true
  /v1/games/{game_id}/undo:
    post:
      parameters: []
      responses:
        '422':
          description: invalid_request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example:
                title: Unprocessable Entity
                status: 422
                detail: 'colour: is not a field of this request'
                code: invalid_request
                errors:
                - {field: colour, message: is not a field of this request}
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/HeldGame'}
              example:
                id: 5be1d07c4a90f3e237232375
                state: playing
                version: 2
                rules: {move: runs, space: kings, deal: kings_placed, foundation_return: false}
                player: player-17
                tag: null
                closes: null
                home: 0
                undos: 1
                hints: 0
                started: '2027-01-01T09:30:00.000Z'
                ended: null
                seconds: null
                error: null
                position:
                  columns:
                  - hidden: 2
                    cards: [7S]
                  - hidden: 2
                    cards: [3D, 2C]
                  - hidden: 2
                    cards: [5S]
                  - hidden: 1
                    cards: [6C]
                  - hidden: 2
                    cards: [QS]
                  - hidden: 2
                    cards: [9C]
                  - hidden: 2
                    cards: [9D]
                  foundations: {C: 0, D: 0, H: 0, S: 0}
                  stock: 31
                legal_moves: [deal]
                moves: [2C-2]
        '400':
          description: bad_http, host_not_allowed, malformed_json
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Bad Request, status: 400, detail: Request Line is too large (9023 > 8190),
                code: bad_http}
        '401':
          description: unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Unauthorized, status: 401, detail: 'send a valid key, as in `Authorization:
                  Bearer KEY`', code: unauthorized}
          headers:
            WWW-Authenticate:
              required: true
              schema: {type: string}
              example: Bearer realm="easthaven"
        '403':
          description: origin_not_allowed, not_allowed, not_for_a_token
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Forbidden, status: 403, detail: 'pages from ''https://a.example'' may not
                  call this service', code: origin_not_allowed}
        '404':
          description: not_found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Not Found, status: 404, detail: there is nothing at '/v1/nothing', code: not_found}
        '409':
          description: stale_version, game_over, nothing_to_undo
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Conflict, status: 409, detail: 'the game is at version 3, not 2: read it
                  again', code: stale_version}
        '413':
          description: too_large
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Request Entity Too Large, status: 413, detail: a body may be 256 KiB at
                  most, code: too_large}
        '503':
          description: store_unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Service Unavailable, status: 503, detail: Redis cannot be reached, code: store_unavailable}
          headers:
            Retry-After:
              required: true
              schema: {type: string}
              example: '1'
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/UndoRequest'}
            example: {version: 1}
      summary: Take back the last move, or all those after `to`
      tags: [held_games]
      operationId: undo_move
      security:
      - token: []
      - key: []
    parameters:
    - in: path
      name: game_id
      schema: {type: string}
      required: true
  /v1/games/{game_id}/hints:
    post:
      parameters: []
      responses:
        '422':
          description: invalid_request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example:
                title: Unprocessable Entity
                status: 422
                detail: 'colour: is not a field of this request'
                code: invalid_request
                errors:
                - {field: colour, message: is not a field of this request}
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Hint'}
              example:
                moves: [deal]
                odds: 0.095
                player_version: '4'
        '400':
          description: bad_http, host_not_allowed, malformed_json
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Bad Request, status: 400, detail: Request Line is too large (9023 > 8190),
                code: bad_http}
        '401':
          description: unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Unauthorized, status: 401, detail: 'send a valid key, as in `Authorization:
                  Bearer KEY`', code: unauthorized}
          headers:
            WWW-Authenticate:
              required: true
              schema: {type: string}
              example: Bearer realm="easthaven"
        '403':
          description: origin_not_allowed, not_allowed, not_for_a_token
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Forbidden, status: 403, detail: 'pages from ''https://a.example'' may not
                  call this service', code: origin_not_allowed}
        '404':
          description: not_found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Not Found, status: 404, detail: there is nothing at '/v1/nothing', code: not_found}
        '409':
          description: stale_version, game_over
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Conflict, status: 409, detail: 'the game is at version 3, not 2: read it
                  again', code: stale_version}
        '413':
          description: too_large
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Request Entity Too Large, status: 413, detail: a body may be 256 KiB at
                  most, code: too_large}
        '429':
          description: too_busy
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Too Many Requests, status: 429, detail: '10,000 of your jobs are waiting
                  already; ask again shortly', code: queue_full}
          headers:
            Retry-After:
              required: true
              schema: {type: string}
              example: '1'
        '503':
          description: store_unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Service Unavailable, status: 503, detail: Redis cannot be reached, code: store_unavailable}
          headers:
            Retry-After:
              required: true
              schema: {type: string}
              example: '1'
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/VersionRequest'}
            example: {version: 2}
      summary: Get the fair player's next line, which is counted
      tags: [held_games]
      operationId: hint_in_game
      security:
      - token: []
      - key: []
    parameters:
    - in: path
      name: game_id
      schema: {type: string}
      required: true
  /v1/games/{game_id}/tokens:
    post:
      parameters: []
      responses:
        '422':
          description: invalid_request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example:
                title: Unprocessable Entity
                status: 422
                detail: 'colour: is not a field of this request'
                code: invalid_request
                errors:
                - {field: colour, message: is not a field of this request}
        '201':
          description: Created
          content:
            application/json:
              schema: {$ref: '#/components/schemas/OpenedGame'}
              example:
                id: 5be1d07c4a90f3e237232375
                state: playing
                version: 2
                rules: {move: runs, space: kings, deal: kings_placed, foundation_return: false}
                player: player-17
                tag: null
                closes: null
                home: 0
                undos: 1
                hints: 1
                started: '2027-01-01T09:30:00.000Z'
                ended: null
                seconds: null
                error: null
                position:
                  columns:
                  - hidden: 2
                    cards: [7S]
                  - hidden: 2
                    cards: [3D, 2C]
                  - hidden: 2
                    cards: [5S]
                  - hidden: 1
                    cards: [6C]
                  - hidden: 2
                    cards: [QS]
                  - hidden: 2
                    cards: [9C]
                  - hidden: 2
                    cards: [9D]
                  foundations: {C: 0, D: 0, H: 0, S: 0}
                  stock: 31
                legal_moves: [deal]
                moves: [2C-2]
                token: game-5be1d07c4a90f3e237232375-8b66d37dc582d4fb06e99130c52198ef
        '400':
          description: bad_http, host_not_allowed
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Bad Request, status: 400, detail: Request Line is too large (9023 > 8190),
                code: bad_http}
        '401':
          description: unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Unauthorized, status: 401, detail: 'send a valid key, as in `Authorization:
                  Bearer KEY`', code: unauthorized}
          headers:
            WWW-Authenticate:
              required: true
              schema: {type: string}
              example: Bearer realm="easthaven"
        '403':
          description: origin_not_allowed, keys_not_set, not_for_a_token
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Forbidden, status: 403, detail: 'pages from ''https://a.example'' may not
                  call this service', code: origin_not_allowed}
        '404':
          description: not_found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Not Found, status: 404, detail: there is nothing at '/v1/nothing', code: not_found}
        '503':
          description: store_unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Service Unavailable, status: 503, detail: Redis cannot be reached, code: store_unavailable}
          headers:
            Retry-After:
              required: true
              schema: {type: string}
              example: '1'
      summary: Get another token for a game, such as for a second device
      description: This needs a service with keys.
      tags: [held_games]
      operationId: add_token
    parameters:
    - in: path
      name: game_id
      schema: {type: string}
      required: true
  /v1/games/{game_id}:
    get:
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/HeldGame'}
              example:
                id: 5be1d07c4a90f3e237232375
                state: playing
                version: 2
                rules: {move: runs, space: kings, deal: kings_placed, foundation_return: false}
                player: player-17
                tag: null
                closes: null
                home: 0
                undos: 1
                hints: 1
                started: '2027-01-01T09:30:00.000Z'
                ended: null
                seconds: null
                error: null
                position:
                  columns:
                  - hidden: 2
                    cards: [7S]
                  - hidden: 2
                    cards: [3D, 2C]
                  - hidden: 2
                    cards: [5S]
                  - hidden: 1
                    cards: [6C]
                  - hidden: 2
                    cards: [QS]
                  - hidden: 2
                    cards: [9C]
                  - hidden: 2
                    cards: [9D]
                  foundations: {C: 0, D: 0, H: 0, S: 0}
                  stock: 31
                legal_moves: [deal]
                moves: [2C-2]
        '400':
          description: bad_http, host_not_allowed
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Bad Request, status: 400, detail: Request Line is too large (9023 > 8190),
                code: bad_http}
        '401':
          description: unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Unauthorized, status: 401, detail: 'send a valid key, as in `Authorization:
                  Bearer KEY`', code: unauthorized}
          headers:
            WWW-Authenticate:
              required: true
              schema: {type: string}
              example: Bearer realm="easthaven"
        '403':
          description: not_for_a_token
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Forbidden, status: 403, detail: 'pages from ''https://a.example'' may not
                  call this service', code: origin_not_allowed}
        '404':
          description: not_found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Not Found, status: 404, detail: there is nothing at '/v1/nothing', code: not_found}
        '422':
          description: invalid_request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example:
                title: Unprocessable Entity
                status: 422
                detail: 'colour: is not a field of this request'
                code: invalid_request
                errors:
                - {field: colour, message: is not a field of this request}
        '503':
          description: store_unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Service Unavailable, status: 503, detail: Redis cannot be reached, code: store_unavailable}
          headers:
            Retry-After:
              required: true
              schema: {type: string}
              example: '1'
      summary: Read a game
      tags: [held_games]
      operationId: get_game
      security:
      - token: []
      - key: []
    parameters:
    - in: path
      name: game_id
      schema: {type: string}
      required: true
    delete:
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/HeldGame'}
              example:
                id: 5be1d07c4a90f3e237232375
                state: resigned
                version: 2
                rules: {move: runs, space: kings, deal: kings_placed, foundation_return: false}
                player: player-17
                tag: null
                closes: null
                home: 0
                undos: 1
                hints: 1
                started: '2027-01-01T09:30:00.000Z'
                ended: '2027-01-01T09:30:00.000Z'
                seconds: 0.002
                error: null
                position:
                  columns:
                  - hidden: 2
                    cards: [7S]
                  - hidden: 2
                    cards: [3D, 2C]
                  - hidden: 2
                    cards: [5S]
                  - hidden: 1
                    cards: [6C]
                  - hidden: 2
                    cards: [QS]
                  - hidden: 2
                    cards: [9C]
                  - hidden: 2
                    cards: [9D]
                  foundations: {C: 0, D: 0, H: 0, S: 0}
                  stock: 31
                legal_moves: []
                moves: [2C-2]
        '400':
          description: bad_http, host_not_allowed
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Bad Request, status: 400, detail: Request Line is too large (9023 > 8190),
                code: bad_http}
        '401':
          description: unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Unauthorized, status: 401, detail: 'send a valid key, as in `Authorization:
                  Bearer KEY`', code: unauthorized}
          headers:
            WWW-Authenticate:
              required: true
              schema: {type: string}
              example: Bearer realm="easthaven"
        '403':
          description: origin_not_allowed, not_for_a_token
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Forbidden, status: 403, detail: 'pages from ''https://a.example'' may not
                  call this service', code: origin_not_allowed}
        '404':
          description: not_found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Not Found, status: 404, detail: there is nothing at '/v1/nothing', code: not_found}
        '409':
          description: game_over
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Conflict, status: 409, detail: 'the game is at version 3, not 2: read it
                  again', code: stale_version}
        '422':
          description: invalid_request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example:
                title: Unprocessable Entity
                status: 422
                detail: 'colour: is not a field of this request'
                code: invalid_request
                errors:
                - {field: colour, message: is not a field of this request}
        '503':
          description: store_unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Service Unavailable, status: 503, detail: Redis cannot be reached, code: store_unavailable}
          headers:
            Retry-After:
              required: true
              schema: {type: string}
              example: '1'
      summary: Resign, unless the game is won
      tags: [held_games]
      operationId: resign_game
      security:
      - token: []
      - key: []
  /v1/games/{game_id}/deal:
    get:
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/GivenStart'}
              example: {seed: '1'}
        '400':
          description: bad_http, host_not_allowed
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Bad Request, status: 400, detail: Request Line is too large (9023 > 8190),
                code: bad_http}
        '401':
          description: unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Unauthorized, status: 401, detail: 'send a valid key, as in `Authorization:
                  Bearer KEY`', code: unauthorized}
          headers:
            WWW-Authenticate:
              required: true
              schema: {type: string}
              example: Bearer realm="easthaven"
        '403':
          description: keys_not_set, not_for_a_token
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Forbidden, status: 403, detail: 'pages from ''https://a.example'' may not
                  call this service', code: origin_not_allowed}
        '404':
          description: not_found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Not Found, status: 404, detail: there is nothing at '/v1/nothing', code: not_found}
        '422':
          description: invalid_request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example:
                title: Unprocessable Entity
                status: 422
                detail: 'colour: is not a field of this request'
                code: invalid_request
                errors:
                - {field: colour, message: is not a field of this request}
        '503':
          description: store_unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Service Unavailable, status: 503, detail: Redis cannot be reached, code: store_unavailable}
          headers:
            Retry-After:
              required: true
              schema: {type: string}
              example: '1'
      summary: Get the seed, deck or table from which a game started
      description: This needs a service with keys.
      tags: [held_games]
      operationId: get_deal_of_game
    parameters:
    - in: path
      name: game_id
      schema: {type: string}
      required: true
  /healthz:
    get:
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Health'}
              example: {status: ok}
        '400':
          description: bad_http, host_not_allowed
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Bad Request, status: 400, detail: Request Line is too large (9023 > 8190),
                code: bad_http}
      summary: Check that the process serves
      tags: [operating]
      operationId: get_health
      security: []
  /readyz:
    get:
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Health'}
              example: {status: ok}
        '400':
          description: bad_http, host_not_allowed
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Bad Request, status: 400, detail: Request Line is too large (9023 > 8190),
                code: bad_http}
        '503':
          description: store_unavailable, no_worker, no_sweeper
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Service Unavailable, status: 503, detail: Redis cannot be reached, code: store_unavailable}
          headers:
            Retry-After:
              required: true
              schema: {type: string}
              example: '1'
      summary: Check that the store takes new jobs, and that they will be run
      tags: [operating]
      operationId: get_readiness
      security: []
  /metrics:
    get:
      responses:
        '200':
          description: OK
          content:
            text/plain:
              schema: {type: string}
              example: 'easthaven_store_up 1.0

                '
        '400':
          description: bad_http, host_not_allowed
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Bad Request, status: 400, detail: Request Line is too large (9023 > 8190),
                code: bad_http}
        '401':
          description: unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Unauthorized, status: 401, detail: 'send a valid key, as in `Authorization:
                  Bearer KEY`', code: unauthorized}
          headers:
            WWW-Authenticate:
              required: true
              schema: {type: string}
              example: Bearer realm="easthaven"
        '403':
          description: not_for_a_token
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example: {title: Forbidden, status: 403, detail: 'pages from ''https://a.example'' may not
                  call this service', code: origin_not_allowed}
      summary: Get the metrics as Prometheus text
      description: An app's key sees the totals, and its own app alone. The key for the metrics sees every
        app.
      tags: [metrics]
      operationId: get_metrics
tags:
- {name: games, description: 'The rules, and checking moves by them.'}
- {name: batches, description: Many games in one request.}
- {name: deals, description: 'Decks, by seed or chosen for you.'}
- {name: hints, description: Advice from a player that cannot peek.}
- {name: solves, description: Whether a game can be won.}
- {name: proofs, description: Losses that anyone can check.}
- {name: reviews, description: Where a game went wrong.}
- {name: ratings, description: 'How short a win is, and how hard to find.'}
- {name: surveys, description: One question about many games.}
- {name: jobs, description: Jobs of every kind.}
- {name: held_games, description: Games whose results can be believed.}
- {name: operating, description: For whoever runs the service.}
- {name: metrics, description: For Prometheus.}
openapi: 3.1.0
components:
  schemas:
    RuleOptions:
      type: object
      description: Options that are left out are those of `classic`.
      properties:
        move:
          anyOf:
          - {$ref: '#/components/schemas/MoveRule'}
          - {type: 'null'}
        space:
          anyOf:
          - {$ref: '#/components/schemas/SpaceRule'}
          - {type: 'null'}
        deal:
          anyOf:
          - {$ref: '#/components/schemas/DealRule'}
          - {type: 'null'}
        foundation_return:
          type: [boolean, 'null']
      additionalProperties: false
    ColumnMove:
      type: object
      description: Each place is a column from 1 to 7, or "F" for the foundation.
      properties:
        from:
          anyOf:
          - {type: integer, minimum: 1, maximum: 7}
          - {type: string}
        to:
          anyOf:
          - {type: integer, minimum: 1, maximum: 7}
          - {type: string}
        count:
          type: [integer, 'null']
      required: [from, to]
    BatchGameRequest:
      type: object
      properties:
        seed:
          description: Names one deck. Give this, `deck` or `table`.
          anyOf:
          - {type: string, pattern: '^([A-Za-z0-9][A-Za-z0-9._-]{0,127}|[Pp][Yy][Ss][Oo][Ll]:[-\u2010\u2011\u2012\u2013\u2014\u2015\u2212\ufe58\ufe63\uff0d#
              \xa0MmSs0-9]{1,74}|[Ss][Oo][Ll][Vv][Ii][Tt][Aa][Ii][Rr][Ee]: ?#? ?([0-9]{1,10}))$'}
          - {type: integer, minimum: 0, maximum: 9007199254740991}
          - {type: 'null'}
        deck:
          description: 52 different cards in dealing order.
          anyOf:
          - type: array
            items: {type: string}
            maxItems: 52
          - {type: string}
          - {type: 'null'}
        table:
          description: Any table, as a proof holds it or as text.
          anyOf:
          - {$ref: '#/components/schemas/Table'}
          - {type: string}
          - {type: 'null'}
        rules:
          description: A preset, `classic` by default; some options, as an object or as in `space=any,move=runs`;
            or the `rules` of an answer. Values may be in any letter case.
          anyOf:
          - {$ref: '#/components/schemas/Preset'}
          - {type: string}
          - {$ref: '#/components/schemas/Rules'}
          - {$ref: '#/components/schemas/RuleOptions'}
          - {type: 'null'}
        moves:
          description: The moves so far, which may include `undo`; none by default.
          anyOf:
          - type: array
            items:
              anyOf:
              - {type: string}
              - {$ref: '#/components/schemas/ColumnMove'}
            maxItems: 10000
          - {type: string}
          - {type: 'null'}
        id:
          description: Any label of yours, which comes back as it was written.
          anyOf:
          - {type: string}
          - {type: integer}
          - {}
          - {type: 'null'}
      additionalProperties: false
    MoveRule:
      type: string
      enum: [one_card, runs, face_up]
    SpaceRule:
      type: string
      enum: [kings, any]
    DealRule:
      type: string
      enum: [any_time, kings_placed, no_moves, no_spaces]
    Preset:
      type: string
      enum: [classic, open, one_card, pysol, loose]
    GameStatus:
      type: string
      enum: [in_progress, won, lost]
    GameState:
      type: string
      enum: [playing, won, lost, resigned, unfinished]
    GameOrder:
      type: string
      enum: [moves, time, started, changed]
    Difficulty:
      type: string
      enum: [easy, medium, hard]
    Player:
      type: string
      enum: [solver, fair]
    Question:
      type: string
      enum: [solve, prove, rate, review]
    JobKind:
      type: string
      enum: [solve, proof, review, rating, survey]
    JobState:
      type: string
      enum: [queued, running, done, failed, cancelled]
    VerdictKind:
      type: string
      enum: [winnable, unwinnable, undecided]
    Outcome:
      type: string
      enum: [winnable, unwinnable, undecided, won, lost, still_winnable, lost_by_a_move, lost_from_the_start,
        invalid]
    RowExtra:
      type: string
      enum: [moves]
    MoveErrorCode:
      type: string
      enum: [game_over, nothing_to_undo, no_such_cards, ambiguous_move, stock_empty, deal_blocked, card_not_available,
        same_column, card_covered, not_a_run, foundation_order, king_required, does_not_fit]
    JobErrorCode:
      type: string
      enum: [out_of_memory, over_quota, worker_lost, version_mismatch, unknown_kind, internal_error]
    ProblemCode:
      type: string
      enum: [malformed_json, bad_http, host_not_allowed, unauthorized, origin_not_allowed, keys_not_set,
        not_for_a_token, not_allowed, not_found, method_not_allowed, stale_version, game_over, nothing_to_undo,
        already_played, other_terms, contest_closed, too_large, bad_range, invalid_request, illegal_move,
        key_reused, queue_full, over_quota, too_busy, internal_error, store_unavailable, no_worker, no_sweeper,
        deal_not_ready]
    Rules:
      type: object
      properties:
        move:
          description: Which cards can move together.
          anyOf:
          - {$ref: '#/components/schemas/MoveRule'}
          - {type: string}
        space:
          description: What an empty column takes.
          anyOf:
          - {$ref: '#/components/schemas/SpaceRule'}
          - {type: string}
        deal:
          description: When the stock may be dealt.
          anyOf:
          - {$ref: '#/components/schemas/DealRule'}
          - {type: string}
        foundation_return: {type: boolean, description: Whether a card may leave its foundation.}
      required: [deal, foundation_return, move, space]
    OptionValues:
      type: object
      properties:
        move:
          type: array
          items:
            anyOf:
            - {$ref: '#/components/schemas/MoveRule'}
            - {type: string}
        space:
          type: array
          items:
            anyOf:
            - {$ref: '#/components/schemas/SpaceRule'}
            - {type: string}
        deal:
          type: array
          items:
            anyOf:
            - {$ref: '#/components/schemas/DealRule'}
            - {type: string}
        foundation_return:
          type: array
          items: {type: boolean}
      required: [deal, foundation_return, move, space]
    ValueWording:
      type: object
      properties:
        label: {type: string, description: For a menu that has the option's label.}
        sentence: {type: string, description: 'The rule, as it can be shown to a player.'}
      required: [label, sentence]
    OptionWording:
      type: object
      properties:
        label: {type: string}
        values:
          type: object
          description: By each value, as text.
          additionalProperties: {$ref: '#/components/schemas/ValueWording'}
      required: [label, values]
    FewerGrades:
      type: object
      properties:
        rules: {$ref: '#/components/schemas/Rules'}
        grades:
          type: array
          description: Those that can be had.
          items:
            anyOf:
            - {$ref: '#/components/schemas/Difficulty'}
            - {type: string}
        missing:
          type: array
          description: Those that get a 422.
          items:
            anyOf:
            - {$ref: '#/components/schemas/Difficulty'}
            - {type: string}
      required: [grades, missing, rules]
    Catalogue:
      type: object
      properties:
        default: {type: string, description: The preset of a request that has no `rules`.}
        presets:
          type: object
          additionalProperties: {$ref: '#/components/schemas/Rules'}
        options: {$ref: '#/components/schemas/OptionValues'}
        wording:
          type: object
          description: Each option, in English.
          additionalProperties: {$ref: '#/components/schemas/OptionWording'}
        grades:
          type: array
          items:
            anyOf:
            - {$ref: '#/components/schemas/Difficulty'}
            - {type: string}
        missing_grades:
          type: array
          description: The rule sets that do not have every grade.
          items: {$ref: '#/components/schemas/FewerGrades'}
        max_budget: {type: integer, description: The largest `budget` that your app may give.}
      required: [default, grades, max_budget, missing_grades, options, presets, wording]
    FieldError:
      type: object
      properties:
        field:
          type: string
          examples: [moves.3]
        message: {type: string}
      required: [field, message]
    MoveError:
      type: object
      properties:
        index: {type: integer, description: Counts from 0.}
        move:
          description: In our notation; but one from a column that names no card is as it was sent.
          anyOf:
          - {type: string}
          - {$ref: '#/components/schemas/ColumnMove'}
        code:
          anyOf:
          - {$ref: '#/components/schemas/MoveErrorCode'}
          - {type: string}
        message: {type: string, description: Fit to show to a player.}
      required: [code, index, message, move]
    Problem:
      type: object
      properties:
        title: {type: string}
        status: {type: integer}
        detail: {type: string, description: For people.}
        code:
          description: For programs.
          anyOf:
          - {$ref: '#/components/schemas/ProblemCode'}
          - {type: string}
        errors:
          type: array
          description: On a 422.
          items: {$ref: '#/components/schemas/FieldError'}
        error: {description: With `illegal_move`., $ref: '#/components/schemas/MoveError'}
      required: [code, detail, status, title]
    Game:
      type: object
      properties:
        seed:
          description: Names one deck. Give this, `deck` or `table`.
          anyOf:
          - {type: string, pattern: '^([A-Za-z0-9][A-Za-z0-9._-]{0,127}|[Pp][Yy][Ss][Oo][Ll]:[-\u2010\u2011\u2012\u2013\u2014\u2015\u2212\ufe58\ufe63\uff0d#
              \xa0MmSs0-9]{1,74}|[Ss][Oo][Ll][Vv][Ii][Tt][Aa][Ii][Rr][Ee]: ?#? ?([0-9]{1,10}))$'}
          - {type: integer, minimum: 0, maximum: 9007199254740991}
          - {type: 'null'}
        deck:
          description: 52 different cards in dealing order.
          anyOf:
          - type: array
            items: {type: string}
            maxItems: 52
          - {type: string}
          - {type: 'null'}
        table:
          description: Any table, as a proof holds it or as text.
          anyOf:
          - {$ref: '#/components/schemas/Table'}
          - {type: string}
          - {type: 'null'}
        rules:
          description: A preset, `classic` by default; some options, as an object or as in `space=any,move=runs`;
            or the `rules` of an answer. Values may be in any letter case.
          anyOf:
          - {$ref: '#/components/schemas/Preset'}
          - {type: string}
          - {$ref: '#/components/schemas/Rules'}
          - {$ref: '#/components/schemas/RuleOptions'}
          - {type: 'null'}
        moves:
          description: The moves so far, which may include `undo`; none by default.
          anyOf:
          - type: array
            items:
              anyOf:
              - {type: string}
              - {$ref: '#/components/schemas/ColumnMove'}
            maxItems: 10000
          - {type: string}
          - {type: 'null'}
      additionalProperties: false
    Column:
      type: object
      properties:
        hidden: {type: integer, minimum: 0, maximum: 2, description: How many cards are face down.}
        cards:
          description: The face-up cards, from bottom to top.
          type: array
          items: {type: string}
      required: [cards, hidden]
    Position:
      type: object
      properties:
        columns:
          minItems: 7
          maxItems: 7
          type: array
          items: {$ref: '#/components/schemas/Column'}
        foundations:
          type: object
          description: For each of the suits C, D, H and S, how many cards are home.
          additionalProperties: {type: integer, minimum: 0, maximum: 13}
        stock: {type: integer, minimum: 0, maximum: 31, description: How many cards are still to be dealt.}
      required: [columns, foundations, stock]
    Replay:
      type: object
      properties:
        valid: {type: boolean, description: Whether every move was legal.}
        applied: {type: integer, description: 'How many moves were made, undos included.'}
        undos: {type: integer, description: How many of those were `undo`.}
        status: {$ref: '#/components/schemas/GameStatus'}
        rules: {$ref: '#/components/schemas/Rules'}
        error:
          anyOf:
          - {$ref: '#/components/schemas/MoveError'}
          - {type: 'null'}
        position: {$ref: '#/components/schemas/Position'}
        legal_moves:
          type: array
          items: {type: string}
      required: [applied, error, legal_moves, position, rules, status, undos, valid]
    BatchRequest:
      type: object
      properties:
        games:
          description: A fault in one of them is reported in its place, and the others are still checked.
          type: array
          items: {$ref: '#/components/schemas/BatchGameRequest'}
          maxItems: 1000
      required: [games]
      additionalProperties: false
    BatchError:
      type: object
      properties:
        index: {type: integer, description: Counts from 0.}
        move:
          description: In our notation; but one from a column that names no card is as it was sent.
          anyOf:
          - {type: string}
          - {$ref: '#/components/schemas/ColumnMove'}
        code:
          description: An illegal move's code. Or else `invalid_request`, for a game that cannot be read,
            or `too_busy`, for one that was not checked and can be sent again.
          anyOf:
          - {$ref: '#/components/schemas/MoveErrorCode'}
          - {type: string}
        message: {type: string, description: Fit to show to a player.}
      required: [code, message]
    BatchReplay:
      type: object
      properties:
        valid: {type: boolean, description: Whether every move was legal.}
        applied: {type: integer, description: 'How many moves were made, undos included.'}
        undos: {type: integer, description: How many of those were `undo`.}
        status: {$ref: '#/components/schemas/GameStatus'}
        rules: {$ref: '#/components/schemas/Rules'}
        error:
          anyOf:
          - {$ref: '#/components/schemas/BatchError'}
          - {type: 'null'}
        position: {$ref: '#/components/schemas/Position'}
        legal_moves:
          type: array
          items: {type: string}
        id:
          description: As it was sent.
          anyOf:
          - {type: string}
          - {type: integer}
          - {}
          - {type: 'null'}
      required: [error, id, valid]
    Batch:
      type: object
      properties:
        replays:
          type: array
          description: In the order of `games`.
          items: {$ref: '#/components/schemas/BatchReplay'}
      required: [replays]
    Deal:
      type: object
      properties:
        seed: {type: string}
        deck:
          description: The 52 cards in dealing order.
          type: array
          items: {type: string}
        position: {$ref: '#/components/schemas/Position'}
      required: [deck, position, seed]
    DealRequest:
      type: object
      properties:
        rules:
          description: A preset, `classic` by default; some options, as an object or as in `space=any,move=runs`;
            or the `rules` of an answer. Values may be in any letter case.
          anyOf:
          - {$ref: '#/components/schemas/Preset'}
          - {type: string}
          - {$ref: '#/components/schemas/Rules'}
          - {$ref: '#/components/schemas/RuleOptions'}
          - {type: 'null'}
        winnable:
          description: True for a proven win. False, the default, gives any deal, and not a lost one.
          anyOf:
          - {type: boolean}
          - {type: 'null'}
        difficulty:
          description: Implies `winnable`.
          anyOf:
          - {$ref: '#/components/schemas/Difficulty'}
          - {type: 'null'}
        name:
          description: With the same other fields, a name gives the same deal for good.
          anyOf:
          - {type: string, pattern: '^[A-Za-z0-9][A-Za-z0-9._-]{0,127}$'}
          - {type: 'null'}
      additionalProperties: false
    ChosenDeal:
      type: object
      properties:
        seed: {type: string}
        deck:
          description: The 52 cards in dealing order.
          type: array
          items: {type: string}
        position: {$ref: '#/components/schemas/Position'}
        rules: {$ref: '#/components/schemas/Rules'}
        winnable:
          type: [boolean, 'null']
          description: Null if it was not checked.
        difficulty:
          anyOf:
          - {$ref: '#/components/schemas/Difficulty'}
          - {type: 'null'}
        name:
          type: [string, 'null']
      required: [deck, difficulty, name, position, rules, seed, winnable]
    HintRequest:
      type: object
      properties:
        position: {description: As in an answer., $ref: '#/components/schemas/Position'}
        rules:
          description: A preset, `classic` by default; some options, as an object or as in `space=any,move=runs`;
            or the `rules` of an answer. Values may be in any letter case.
          anyOf:
          - {$ref: '#/components/schemas/Preset'}
          - {type: string}
          - {$ref: '#/components/schemas/Rules'}
          - {$ref: '#/components/schemas/RuleOptions'}
          - {type: 'null'}
      required: [position]
      additionalProperties: false
    Hint:
      type: object
      properties:
        moves:
          description: Up to the first new card, or to the win.
          type: array
          items: {type: string}
        odds: {type: number, description: The fair player's chance of a win. It is 1 or 0 only where the
            result is sure.}
        player_version: {type: string}
      required: [moves, odds, player_version]
    SearchRequest:
      type: object
      properties:
        seed:
          description: Names one deck. Give this, `deck` or `table`.
          anyOf:
          - {type: string, pattern: '^([A-Za-z0-9][A-Za-z0-9._-]{0,127}|[Pp][Yy][Ss][Oo][Ll]:[-\u2010\u2011\u2012\u2013\u2014\u2015\u2212\ufe58\ufe63\uff0d#
              \xa0MmSs0-9]{1,74}|[Ss][Oo][Ll][Vv][Ii][Tt][Aa][Ii][Rr][Ee]: ?#? ?([0-9]{1,10}))$'}
          - {type: integer, minimum: 0, maximum: 9007199254740991}
          - {type: 'null'}
        deck:
          description: 52 different cards in dealing order.
          anyOf:
          - type: array
            items: {type: string}
            maxItems: 52
          - {type: string}
          - {type: 'null'}
        table:
          description: Any table, as a proof holds it or as text.
          anyOf:
          - {$ref: '#/components/schemas/Table'}
          - {type: string}
          - {type: 'null'}
        rules:
          description: A preset, `classic` by default; some options, as an object or as in `space=any,move=runs`;
            or the `rules` of an answer. Values may be in any letter case.
          anyOf:
          - {$ref: '#/components/schemas/Preset'}
          - {type: string}
          - {$ref: '#/components/schemas/Rules'}
          - {$ref: '#/components/schemas/RuleOptions'}
          - {type: 'null'}
        moves:
          description: The moves so far, which may include `undo`; none by default.
          anyOf:
          - type: array
            items:
              anyOf:
              - {type: string}
              - {$ref: '#/components/schemas/ColumnMove'}
            maxItems: 10000
          - {type: string}
          - {type: 'null'}
        budget:
          description: 'The most positions to search: 100,000 by default, and no more than the operator
            allows, which is 10,000,000 unless changed.'
          anyOf:
          - {type: integer, minimum: 1}
          - {type: 'null'}
      additionalProperties: false
    TableColumn:
      type: object
      properties:
        down:
          description: The face-down cards, from the bottom.
          type: array
          items: {type: string}
        up:
          description: The face-up cards, from the bottom.
          type: array
          items: {type: string}
      required: [down, up]
    Table:
      type: object
      properties:
        columns:
          type: array
          minItems: 7
          maxItems: 7
          items: {$ref: '#/components/schemas/TableColumn'}
        stock:
          description: From the first card to be dealt.
          type: array
          items: {type: string}
      required: [columns, stock]
    AcceptedSearch:
      type: object
      properties:
        seed: {type: string, description: If the request had one.}
        deck:
          description: If the request had one.
          type: array
          items: {type: string}
        table: {description: If the request had one., $ref: '#/components/schemas/Table'}
        game: {type: string, description: If the request had one.}
        rules: {$ref: '#/components/schemas/Rules'}
        moves:
          type: array
          items: {type: string}
        budget: {type: integer}
      required: [budget, moves, rules]
    JobError:
      type: object
      properties:
        code:
          anyOf:
          - {$ref: '#/components/schemas/JobErrorCode'}
          - {type: string}
        message: {type: string}
      required: [code, message]
    SolveResult:
      type: object
      properties:
        verdict: {$ref: '#/components/schemas/VerdictKind'}
        solution:
          description: To play after the request's `moves`.
          anyOf:
          - type: array
            items: {type: string}
          - {type: 'null'}
        positions: {type: integer, description: How many were searched.}
        seconds: {type: number}
        cached: {type: boolean, description: Whether it was stored already.}
        solver: {type: string, description: The solver's version.}
      required: [cached, positions, seconds, solution, solver, verdict]
    Solve:
      type: object
      properties:
        id:
          type: [string, 'null']
          description: Null if no job was needed.
        state: {$ref: '#/components/schemas/JobState'}
        created: {type: string, format: date-time}
        request: {description: With its defaults filled in., $ref: '#/components/schemas/AcceptedSearch'}
        error:
          description: If the job has failed.
          anyOf:
          - {$ref: '#/components/schemas/JobError'}
          - {type: 'null'}
        result:
          anyOf:
          - {$ref: '#/components/schemas/SolveResult'}
          - {type: 'null'}
      required: [created, error, id, request, result, state]
    ProofRequest:
      type: object
      properties:
        seed:
          description: Names one deck. Give this, `deck` or `table`.
          anyOf:
          - {type: string, pattern: '^([A-Za-z0-9][A-Za-z0-9._-]{0,127}|[Pp][Yy][Ss][Oo][Ll]:[-\u2010\u2011\u2012\u2013\u2014\u2015\u2212\ufe58\ufe63\uff0d#
              \xa0MmSs0-9]{1,74}|[Ss][Oo][Ll][Vv][Ii][Tt][Aa][Ii][Rr][Ee]: ?#? ?([0-9]{1,10}))$'}
          - {type: integer, minimum: 0, maximum: 9007199254740991}
          - {type: 'null'}
        deck:
          description: 52 different cards in dealing order.
          anyOf:
          - type: array
            items: {type: string}
            maxItems: 52
          - {type: string}
          - {type: 'null'}
        table:
          description: Any table, as a proof holds it or as text.
          anyOf:
          - {$ref: '#/components/schemas/Table'}
          - {type: string}
          - {type: 'null'}
        rules:
          description: A preset, `classic` by default; some options, as an object or as in `space=any,move=runs`;
            or the `rules` of an answer. Values may be in any letter case.
          anyOf:
          - {$ref: '#/components/schemas/Preset'}
          - {type: string}
          - {$ref: '#/components/schemas/Rules'}
          - {$ref: '#/components/schemas/RuleOptions'}
          - {type: 'null'}
        moves:
          description: The moves so far, which may include `undo`; none by default.
          anyOf:
          - type: array
            items:
              anyOf:
              - {type: string}
              - {$ref: '#/components/schemas/ColumnMove'}
            maxItems: 10000
          - {type: string}
          - {type: 'null'}
        budget:
          description: 'The most positions to search: 1,000,000 by default, and no more than the operator
            allows, which is 10,000,000 unless changed.'
          anyOf:
          - {type: integer, minimum: 1}
          - {type: 'null'}
      additionalProperties: false
    Proof:
      type: object
      properties:
        format:
          type: string
          examples: [easthaven-proof-1]
        rules: {$ref: '#/components/schemas/Rules'}
        table: {description: Every card that it does not name is home., $ref: '#/components/schemas/Table'}
        set_aside:
          type: array
          description: The cards to set aside, by deals left.
          items:
            type: array
            items: {type: string}
      required: [format, rules, set_aside, table]
    Evidence:
      type: object
      properties:
        verdict: {$ref: '#/components/schemas/VerdictKind'}
        proof:
          description: With `unwinnable`.
          anyOf:
          - {$ref: '#/components/schemas/Proof'}
          - {type: 'null'}
        solution:
          description: 'With `winnable`: to play after the request''s `moves`.'
          anyOf:
          - type: array
            items: {type: string}
          - {type: 'null'}
        positions: {type: integer, description: How many were searched.}
        seconds: {type: number}
      required: [positions, proof, seconds, solution, verdict]
    ProofJob:
      type: object
      properties:
        id: {type: string}
        state: {$ref: '#/components/schemas/JobState'}
        created: {type: string, format: date-time}
        request: {description: With its defaults filled in., $ref: '#/components/schemas/AcceptedSearch'}
        error:
          description: If the job has failed.
          anyOf:
          - {$ref: '#/components/schemas/JobError'}
          - {type: 'null'}
        result:
          anyOf:
          - {$ref: '#/components/schemas/Evidence'}
          - {type: 'null'}
      required: [created, error, id, request, result, state]
    ReviewRequest:
      type: object
      properties:
        seed:
          description: Names one deck. Give this, `deck` or `table`.
          anyOf:
          - {type: string, pattern: '^([A-Za-z0-9][A-Za-z0-9._-]{0,127}|[Pp][Yy][Ss][Oo][Ll]:[-\u2010\u2011\u2012\u2013\u2014\u2015\u2212\ufe58\ufe63\uff0d#
              \xa0MmSs0-9]{1,74}|[Ss][Oo][Ll][Vv][Ii][Tt][Aa][Ii][Rr][Ee]: ?#? ?([0-9]{1,10}))$'}
          - {type: integer, minimum: 0, maximum: 9007199254740991}
          - {type: 'null'}
        deck:
          description: 52 different cards in dealing order.
          anyOf:
          - type: array
            items: {type: string}
            maxItems: 52
          - {type: string}
          - {type: 'null'}
        table:
          description: Any table, as a proof holds it or as text.
          anyOf:
          - {$ref: '#/components/schemas/Table'}
          - {type: string}
          - {type: 'null'}
        rules:
          description: A preset, `classic` by default; some options, as an object or as in `space=any,move=runs`;
            or the `rules` of an answer. Values may be in any letter case.
          anyOf:
          - {$ref: '#/components/schemas/Preset'}
          - {type: string}
          - {$ref: '#/components/schemas/Rules'}
          - {$ref: '#/components/schemas/RuleOptions'}
          - {type: 'null'}
        moves:
          description: The moves so far, which may include `undo`; none by default.
          anyOf:
          - type: array
            items:
              anyOf:
              - {type: string}
              - {$ref: '#/components/schemas/ColumnMove'}
            maxItems: 10000
          - {type: string}
          - {type: 'null'}
        budget:
          description: 'The most positions to search: 100,000 by default, and no more than the operator
            allows, which is 10,000,000 unless changed.'
          anyOf:
          - {type: integer, minimum: 1}
          - {type: 'null'}
        game:
          description: The id of a held game, in place of its start, rules and moves.
          anyOf:
          - {type: string}
          - {type: 'null'}
        fair:
          description: '`false` leaves `fair` out of a review, which is then several times as quick.'
          anyOf:
          - {type: boolean}
          - {type: 'null'}
      additionalProperties: false
    AcceptedReview:
      type: object
      properties:
        seed: {type: string, description: If the request had one.}
        deck:
          description: If the request had one.
          type: array
          items: {type: string}
        table: {description: If the request had one., $ref: '#/components/schemas/Table'}
        game: {type: string, description: If the request had one.}
        rules: {$ref: '#/components/schemas/Rules'}
        moves:
          type: array
          items: {type: string}
        budget: {type: integer}
        fair: {type: boolean}
      required: [budget, fair, moves, rules]
    LosingMove:
      type: object
      properties:
        index: {type: integer, description: Counts from 0.}
        move: {type: string}
      required: [index, move]
    FairStep:
      type: object
      properties:
        index: {type: integer, description: Of the step's first move. Counts from 0.}
        odds: {type: number, description: 'The fair player''s, before the step.'}
        given_away: {type: number, description: 'The odds that its moves cost, against `best`.'}
        best:
          description: The hint at its start.
          type: array
          items: {type: string}
        luck: {type: number, description: What the cards that then appeared added to the odds.}
      required: [best, given_away, index, luck, odds]
    FairReview:
      type: object
      properties:
        steps:
          type: array
          description: Each is the moves up to a new card.
          items: {$ref: '#/components/schemas/FairStep'}
        odds_at_start: {type: number}
        luck: {type: number, description: Of all the steps.}
        given_away: {type: number, description: In all the steps.}
        odds_now: {type: number, description: '`odds_at_start + luck - given_away`.'}
        agreement:
          type: [number, 'null']
          description: The share of ended steps that ended as `best` does. It proves nothing.
        player_version: {type: string}
      required: [agreement, given_away, luck, odds_at_start, odds_now, player_version, steps]
    ReviewResult:
      type: object
      properties:
        winnable_until:
          type: [integer, 'null']
          description: The most moves after which the game was found winnable.
        unwinnable_from:
          type: [integer, 'null']
          description: The fewest moves after which it was found unwinnable.
        losing_move:
          anyOf:
          - {$ref: '#/components/schemas/LosingMove'}
          - {type: 'null'}
        solution:
          description: From `winnable_until` on.
          anyOf:
          - type: array
            items: {type: string}
          - {type: 'null'}
        fair: {description: 'Absent if it was not wanted, or if solver version 1 reviewed.', $ref: '#/components/schemas/FairReview'}
      required: [losing_move, solution, unwinnable_from, winnable_until]
    Review:
      type: object
      properties:
        id: {type: string}
        state: {$ref: '#/components/schemas/JobState'}
        created: {type: string, format: date-time}
        request: {description: With its defaults filled in., $ref: '#/components/schemas/AcceptedReview'}
        error:
          description: If the job has failed.
          anyOf:
          - {$ref: '#/components/schemas/JobError'}
          - {type: 'null'}
        result:
          anyOf:
          - {$ref: '#/components/schemas/ReviewResult'}
          - {type: 'null'}
      required: [created, error, id, request, result, state]
    RatingResult:
      type: object
      properties:
        verdict: {description: 'Unless it is `winnable`, the next four fields are null.', $ref: '#/components/schemas/VerdictKind'}
        solution:
          description: The shortest win found, after the request's `moves`.
          anyOf:
          - type: array
            items: {type: string}
          - {type: 'null'}
        par:
          type: [integer, 'null']
          description: Its length. It is not proven shortest.
        difficulty:
          description: The grade, which is a band of `ease`.
          anyOf:
          - {$ref: '#/components/schemas/Difficulty'}
          - {type: 'null'}
        ease:
          type: [number, 'null']
          description: 'From 0 to 1: about how often players who cannot see hidden cards win it.'
        solver: {type: string, description: The solver's version.}
        player_version: {type: string}
      required: [difficulty, ease, par, player_version, solution, solver, verdict]
    Rating:
      type: object
      properties:
        id: {type: string}
        state: {$ref: '#/components/schemas/JobState'}
        created: {type: string, format: date-time}
        request: {description: With its defaults filled in., $ref: '#/components/schemas/AcceptedSearch'}
        error:
          description: If the job has failed.
          anyOf:
          - {$ref: '#/components/schemas/JobError'}
          - {type: 'null'}
        result:
          anyOf:
          - {$ref: '#/components/schemas/RatingResult'}
          - {type: 'null'}
      required: [created, error, id, request, result, state]
    SurveyRequest:
      type: object
      properties:
        question:
          description: What to ask of each game; `solve` by default.
          anyOf:
          - {$ref: '#/components/schemas/Question'}
          - {type: 'null'}
        rules:
          description: A preset, `classic` by default; some options, as an object or as in `space=any,move=runs`;
            or the `rules` of an answer. Values may be in any letter case.
          anyOf:
          - {$ref: '#/components/schemas/Preset'}
          - {type: string}
          - {$ref: '#/components/schemas/Rules'}
          - {$ref: '#/components/schemas/RuleOptions'}
          - {type: 'null'}
        count:
          description: How many deals. Give this, `seeds`, `decks` or `games`.
          anyOf:
          - {type: integer, minimum: 1, maximum: 1000000}
          - {type: 'null'}
        first_seed:
          description: The first deal's number; 1 by default.
          anyOf:
          - {type: integer, minimum: 0, maximum: 9007199254740991}
          - {type: 'null'}
        prefix:
          description: Each seed is this, empty by default, and its number.
          anyOf:
          - {type: string}
          - {type: 'null'}
        seeds:
          description: As many as the body holds.
          anyOf:
          - type: array
            items:
              anyOf:
              - {type: string, pattern: '^([A-Za-z0-9][A-Za-z0-9._-]{0,127}|[Pp][Yy][Ss][Oo][Ll]:[-\u2010\u2011\u2012\u2013\u2014\u2015\u2212\ufe58\ufe63\uff0d#
                  \xa0MmSs0-9]{1,74}|[Ss][Oo][Ll][Vv][Ii][Tt][Aa][Ii][Rr][Ee]: ?#? ?([0-9]{1,10}))$'}
              - {type: integer, minimum: 0, maximum: 9007199254740991}
            minItems: 1
          - {type: 'null'}
        decks:
          description: As many as the body holds.
          anyOf:
          - type: array
            items:
              anyOf:
              - type: array
                items: {type: string}
                maxItems: 52
              - {type: string}
            minItems: 1
          - {type: 'null'}
        games:
          description: With these the body may be 2 MiB. A fault in one of them makes its row `invalid`.
          anyOf:
          - type: array
            items:
              anyOf:
              - {$ref: '#/components/schemas/BatchGameRequest'}
            minItems: 1
            maxItems: 100000
          - {type: 'null'}
        budget:
          description: 'The most positions to search: 100,000 by default, and no more than the operator
            allows, which is 10,000,000 unless changed.'
          anyOf:
          - {type: integer, minimum: 1}
          - {type: 'null'}
        player:
          description: Who plays the deals; `solver` by default.
          anyOf:
          - {$ref: '#/components/schemas/Player'}
          - {type: 'null'}
        fair:
          description: '`false` leaves `fair` out of a review, which is then several times as quick.'
          anyOf:
          - {type: boolean}
          - {type: 'null'}
      additionalProperties: false
    AcceptedSurvey:
      type: object
      properties:
        question: {$ref: '#/components/schemas/Question'}
        rules: {$ref: '#/components/schemas/Rules'}
        count: {type: integer}
        first_seed: {type: integer, description: It means nothing beside a list.}
        prefix: {type: string}
        seeds:
          description: If the request had them.
          type: array
          items: {type: string}
        decks:
          description: If the request had them; each with spaces between its cards.
          type: array
          items: {type: string}
        budget: {type: integer}
        player: {$ref: '#/components/schemas/Player'}
        fair: {type: boolean, description: In a survey of reviews.}
      required: [budget, count, first_seed, player, prefix, question, rules]
    Progress:
      type: object
      properties:
        done: {type: integer}
        total: {type: integer}
      required: [done, total]
    Share:
      type: object
      properties:
        count: {type: integer}
        share: {type: number, description: Of the games that are not `invalid`.}
        low: {type: number, description: The low end of the share's 95% Wilson interval.}
        high: {type: number, description: Its high end.}
      required: [count, high, low, share]
    Count:
      type: object
      properties:
        count: {type: integer}
      required: [count]
    Outcomes:
      type: object
      properties:
        winnable: {description: If the outcomes are verdicts., $ref: '#/components/schemas/Share'}
        unwinnable: {description: If the outcomes are verdicts., $ref: '#/components/schemas/Share'}
        undecided: {description: If the outcomes are verdicts., $ref: '#/components/schemas/Share'}
        won: {description: If the fair player played., $ref: '#/components/schemas/Share'}
        lost: {description: If the fair player played., $ref: '#/components/schemas/Share'}
        still_winnable: {description: In a survey of reviews., $ref: '#/components/schemas/Share'}
        lost_by_a_move: {description: In a survey of reviews., $ref: '#/components/schemas/Share'}
        lost_from_the_start: {description: In a survey of reviews., $ref: '#/components/schemas/Share'}
        invalid: {description: In a survey of `games`., $ref: '#/components/schemas/Count'}
    SurveyResult:
      type: object
      properties:
        deals: {type: integer, description: How many are finished.}
        outcomes: {$ref: '#/components/schemas/Outcomes'}
        frozen_openings: {description: Deals whose only first move is `deal`., $ref: '#/components/schemas/Share'}
        hidden_aces: {type: number, description: The mean number of Aces that start face down.}
        solver: {type: string, description: 'Its version, if the solver played.'}
        player_version: {type: string, description: If the fair player played.}
      required: [deals, frozen_openings, hidden_aces, outcomes]
    Survey:
      type: object
      properties:
        id: {type: string}
        state: {$ref: '#/components/schemas/JobState'}
        created: {type: string, format: date-time}
        request: {description: With its defaults filled in., $ref: '#/components/schemas/AcceptedSurvey'}
        error:
          description: If the job has failed.
          anyOf:
          - {$ref: '#/components/schemas/JobError'}
          - {type: 'null'}
        progress: {$ref: '#/components/schemas/Progress'}
        result:
          description: Null until a deal is finished.
          anyOf:
          - {$ref: '#/components/schemas/SurveyResult'}
          - {type: 'null'}
      required: [created, error, id, progress, request, result, state]
    SurveyRow:
      type: object
      properties:
        id:
          description: In a survey of `games`.
          anyOf:
          - {type: string}
          - {type: integer}
          - {}
          - {type: 'null'}
        seed:
          type: [string, 'null']
          description: Null for a deck or a table.
        outcome: {$ref: '#/components/schemas/Outcome'}
        positions:
          type: [integer, 'null']
          description: 'For `solve`: that the solver searched.'
        moves:
          type: [integer, 'null']
          description: 'For `solve`: in the solution, or the fair player''s game.'
        result:
          description: What the single job would give. A survey that solves has it only for `games`.
          anyOf:
          - {$ref: '#/components/schemas/ReviewResult'}
          - {$ref: '#/components/schemas/RatingResult'}
          - {$ref: '#/components/schemas/Evidence'}
          - {$ref: '#/components/schemas/SolveResult'}
          - {type: 'null'}
        error:
          description: Why a game is `invalid`.
          anyOf:
          - {$ref: '#/components/schemas/BatchError'}
          - {type: 'null'}
        deck:
          description: In a survey of decks.
          type: array
          items: {type: string}
        line:
          description: 'With `include=moves`: the solution, or the fair player''s game.'
          anyOf:
          - type: array
            items: {type: string}
          - {type: 'null'}
      required: [outcome, seed]
    ListedJob:
      type: object
      properties:
        id: {type: string}
        kind:
          anyOf:
          - {$ref: '#/components/schemas/JobKind'}
          - {type: string}
        state: {$ref: '#/components/schemas/JobState'}
        created: {type: string, format: date-time}
        rules: {$ref: '#/components/schemas/Rules'}
        seed:
          type: [string, 'null']
          description: Null unless the request had one.
        count:
          type: [integer, 'null']
          description: How many deals, if it is a survey.
        budget: {type: integer}
        location: {type: string, description: 'The job''s address, which has its request and result.'}
      required: [budget, count, created, id, kind, location, rules, seed, state]
    JobList:
      type: object
      properties:
        jobs:
          type: array
          items: {$ref: '#/components/schemas/ListedJob'}
        next:
          type: [string, 'null']
          description: The next page's address; null on the last.
      required: [jobs, next]
    NewGameRequest:
      type: object
      properties:
        rules:
          description: A preset, `classic` by default; some options, as an object or as in `space=any,move=runs`;
            or the `rules` of an answer. Values may be in any letter case.
          anyOf:
          - {$ref: '#/components/schemas/Preset'}
          - {type: string}
          - {$ref: '#/components/schemas/Rules'}
          - {$ref: '#/components/schemas/RuleOptions'}
          - {type: 'null'}
        winnable:
          description: True for a proven win. False, the default, gives any deal, and not a lost one.
          anyOf:
          - {type: boolean}
          - {type: 'null'}
        difficulty:
          description: Implies `winnable`.
          anyOf:
          - {$ref: '#/components/schemas/Difficulty'}
          - {type: 'null'}
        name:
          description: With the same other fields, a name gives the same deal for good.
          anyOf:
          - {type: string, pattern: '^[A-Za-z0-9][A-Za-z0-9._-]{0,127}$'}
          - {type: 'null'}
        seed:
          description: Names one deck. Give this, `deck` or `table`.
          anyOf:
          - {type: string, pattern: '^([A-Za-z0-9][A-Za-z0-9._-]{0,127}|[Pp][Yy][Ss][Oo][Ll]:[-\u2010\u2011\u2012\u2013\u2014\u2015\u2212\ufe58\ufe63\uff0d#
              \xa0MmSs0-9]{1,74}|[Ss][Oo][Ll][Vv][Ii][Tt][Aa][Ii][Rr][Ee]: ?#? ?([0-9]{1,10}))$'}
          - {type: integer, minimum: 0, maximum: 9007199254740991}
          - {type: 'null'}
        deck:
          description: 52 different cards in dealing order.
          anyOf:
          - type: array
            items: {type: string}
            maxItems: 52
          - {type: string}
          - {type: 'null'}
        table:
          description: Any table, as a proof holds it or as text.
          anyOf:
          - {$ref: '#/components/schemas/Table'}
          - {type: string}
          - {type: 'null'}
        player:
          description: Any label, such as an id from your log-in.
          anyOf:
          - {type: string}
          - {type: 'null'}
        undo:
          description: Whether moves may be taken back; false by default.
          anyOf:
          - {type: boolean}
          - {type: 'null'}
        hints:
          description: Whether hints may be had; false by default.
          anyOf:
          - {type: boolean}
          - {type: 'null'}
        tag:
          description: Your own label, such as a date or a level. It is public, so keep secrets out of
            it.
          anyOf:
          - {type: string, minLength: 1, maxLength: 64}
          - {type: 'null'}
        closes:
          description: 'With `name`: when the contest ends.'
          anyOf:
          - {type: string, format: date-time}
          - {type: 'null'}
      additionalProperties: false
    OpenedGame:
      type: object
      properties:
        id: {type: string}
        state: {$ref: '#/components/schemas/GameState'}
        version: {type: integer, description: Rises with every change to the table.}
        rules: {$ref: '#/components/schemas/Rules'}
        player:
          type: [string, 'null']
        tag:
          type: [string, 'null']
        closes:
          type: [string, 'null']
          format: date-time
        home: {type: integer, description: How many cards are on the foundations.}
        undos: {type: integer}
        hints: {type: integer}
        started: {type: string, format: date-time}
        ended:
          type: [string, 'null']
          format: date-time
        seconds:
          type: [number, 'null']
          description: From `started` to `ended`; null until then.
        error:
          description: An illegal move of this request.
          anyOf:
          - {$ref: '#/components/schemas/MoveError'}
          - {type: 'null'}
        position: {$ref: '#/components/schemas/Position'}
        legal_moves:
          type: array
          items: {type: string}
        moves:
          description: Those that have been played, and not undone.
          type: array
          items: {type: string}
        token: {type: string, description: 'Opens this game alone, as `Authorization: Bearer TOKEN`.'}
      required: [closes, ended, error, hints, home, id, legal_moves, moves, player, position, rules, seconds,
        started, state, tag, token, undos, version]
    ListedGame:
      type: object
      properties:
        id: {type: string}
        state: {$ref: '#/components/schemas/GameState'}
        version: {type: integer, description: Rises with every change to the table.}
        rules: {$ref: '#/components/schemas/Rules'}
        player:
          type: [string, 'null']
        tag:
          type: [string, 'null']
        closes:
          type: [string, 'null']
          format: date-time
        home: {type: integer, description: How many cards are on the foundations.}
        undos: {type: integer}
        hints: {type: integer}
        started: {type: string, format: date-time}
        ended:
          type: [string, 'null']
          format: date-time
        seconds:
          type: [number, 'null']
          description: From `started` to `ended`; null until then.
        error:
          description: An illegal move of this request.
          anyOf:
          - {$ref: '#/components/schemas/MoveError'}
          - {type: 'null'}
        move_count: {type: integer, description: Undone moves included.}
        rank:
          type: [integer, 'null']
          description: Its place in its contest, from 1; null in the feed.
        total:
          type: [integer, 'null']
          description: The games among which it has that rank.
      required: [closes, ended, error, hints, home, id, move_count, player, rank, rules, seconds, started,
        state, tag, total, undos, version]
    GameList:
      type: object
      properties:
        games:
          type: array
          items: {$ref: '#/components/schemas/ListedGame'}
        total:
          type: [integer, 'null']
          description: All the name's games, in a list by name.
        final:
          type: [boolean, 'null']
          description: In a list by name, whether the contest has closed.
        next:
          type: [string, 'null']
          description: The next page's address; null on the last, but never in the feed.
      required: [final, games, next, total]
    Erased:
      type: object
      properties:
        erased: {type: integer, description: How many games there were.}
      required: [erased]
    MovesRequest:
      type: object
      properties:
        version: {description: That of the game as you last saw it., type: integer, minimum: 0, maximum: 9007199254740991}
        moves:
          description: They are played up to the first illegal one. None may be `undo`, which has its
            own route.
          anyOf:
          - type: array
            items:
              anyOf:
              - {type: string}
              - {$ref: '#/components/schemas/ColumnMove'}
            maxItems: 10000
          - {type: string}
      required: [moves, version]
      additionalProperties: false
    HeldGame:
      type: object
      properties:
        id: {type: string}
        state: {$ref: '#/components/schemas/GameState'}
        version: {type: integer, description: Rises with every change to the table.}
        rules: {$ref: '#/components/schemas/Rules'}
        player:
          type: [string, 'null']
        tag:
          type: [string, 'null']
        closes:
          type: [string, 'null']
          format: date-time
        home: {type: integer, description: How many cards are on the foundations.}
        undos: {type: integer}
        hints: {type: integer}
        started: {type: string, format: date-time}
        ended:
          type: [string, 'null']
          format: date-time
        seconds:
          type: [number, 'null']
          description: From `started` to `ended`; null until then.
        error:
          description: An illegal move of this request.
          anyOf:
          - {$ref: '#/components/schemas/MoveError'}
          - {type: 'null'}
        position: {$ref: '#/components/schemas/Position'}
        legal_moves:
          type: array
          items: {type: string}
        moves:
          description: Those that have been played, and not undone.
          type: array
          items: {type: string}
      required: [closes, ended, error, hints, home, id, legal_moves, moves, player, position, rules, seconds,
        started, state, tag, undos, version]
    UndoRequest:
      type: object
      properties:
        version: {description: That of the game as you last saw it., type: integer, minimum: 0, maximum: 9007199254740991}
        to:
          description: How many moves to keep; all but the last by default.
          anyOf:
          - {type: integer, minimum: 0, maximum: 10000}
          - {type: 'null'}
      required: [version]
      additionalProperties: false
    VersionRequest:
      type: object
      properties:
        version: {description: That of the game as you last saw it., type: integer, minimum: 0, maximum: 9007199254740991}
      required: [version]
      additionalProperties: false
    GivenStart:
      type: object
      properties:
        seed: {type: string, description: If the request had one.}
        deck:
          description: If the request had one.
          type: array
          items: {type: string}
        table: {description: If the request had one., $ref: '#/components/schemas/Table'}
    Health:
      type: object
      properties:
        status: {type: string}
      required: [status]
  securitySchemes:
    key: {type: http, scheme: bearer, description: 'An app''s key, if the service has keys. `/metrics`
        also takes a key of its own.'}
    token: {type: http, scheme: bearer, description: 'A held game''s `token`, which opens that game alone.'}
