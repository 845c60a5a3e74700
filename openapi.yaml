info: {description: 'Deals from seeds, checked moves and proven verdicts for Easthaven solitaire. A release
    may add fields, codes, presets and option values, and alter messages, the order of `legal_moves`,
    and which solution or hint it gives.', title: Easthaven, version: 1.0.0}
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
        '400':
          description: bad_http
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '401':
          description: unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
      summary: List the presets and options
      tags: [games]
      operationId: get_rules
  /v1/replays:
    post:
      responses:
        '422':
          description: invalid_request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Replay'}
              example:
                valid: true
                applied: 2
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
          description: bad_http, malformed_json
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '401':
          description: unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '403':
          description: origin_not_allowed
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '413':
          description: too_large
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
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
      description: 'Give exactly one of `seed` and `deck`. An illegal move is an answer, not an error.
        Nothing in

        the answer depends on a card that the player has not seen.'
      tags: [games]
      operationId: replay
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
          description: bad_http
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '401':
          description: unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '404':
          description: not_found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '422':
          description: invalid_request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
      summary: Get the deck that a seed names, for ever
      tags: [deals]
      operationId: get_deal
    parameters:
    - in: path
      name: seed
      schema: {type: string, pattern: '^([A-Za-z0-9][A-Za-z0-9._-]{0,127}|pysol:(ms)?[0-9]{1,20})$'}
      example: '1'
      required: true
  /v1/deals:
    post:
      responses:
        '422':
          description: invalid_request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/ChosenDeal'}
        '400':
          description: bad_http, malformed_json
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '401':
          description: unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '403':
          description: origin_not_allowed
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '413':
          description: too_large
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '429':
          description: queue_full
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
          headers:
            Retry-After:
              schema: {type: string}
        '503':
          description: store_unavailable, deal_not_ready
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
          headers:
            Retry-After:
              schema: {type: string}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/Wish'}
            example: {rules: open, winnable: true, name: '2027-01-01'}
      summary: Get a fresh deal, or a named one
      tags: [deals]
      operationId: choose_deal
  /v1/hints:
    post:
      responses:
        '422':
          description: invalid_request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Hint'}
              example:
                moves: [2C-2]
                player_version: '1'
        '400':
          description: bad_http, malformed_json
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '401':
          description: unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '403':
          description: origin_not_allowed
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '413':
          description: too_large
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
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
      description: 'It is empty only if the game is won, or the stock is gone and the player sees no way
        to turn a

        card or to win.'
      tags: [hints]
      operationId: hint
  /v1/solves:
    post:
      parameters:
      - in: query
        name: wait
        description: Seconds to wait for the job to end. A busy service may return sooner.
        schema: {default: 0, type: number, minimum: 0, maximum: 30}
        required: false
      responses:
        '422':
          description: invalid_request, illegal_move
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '202':
          description: The job goes on.
          headers:
            Location:
              description: The job's address.
              schema: {type: string}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Solve'}
        '200':
          description: The job has ended.
          headers:
            Location:
              description: The job's address.
              schema: {type: string}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Solve'}
        '400':
          description: bad_http, malformed_json
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '401':
          description: unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '403':
          description: origin_not_allowed
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '413':
          description: too_large
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '429':
          description: queue_full
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
          headers:
            Retry-After:
              schema: {type: string}
        '503':
          description: store_unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
          headers:
            Retry-After:
              schema: {type: string}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/SearchRequest'}
            example: {seed: '1', rules: open, budget: 100000}
      tags: [solves]
      summary: Ask whether a game can be won, with every card in view
      operationId: submit_solve
  /v1/solves/{job_id}:
    get:
      parameters:
      - in: query
        name: wait
        description: Seconds to wait for the job to end. A busy service may return sooner.
        schema: {default: 0, type: number, minimum: 0, maximum: 30}
        required: false
      responses:
        '422':
          description: invalid_request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Solve'}
        '400':
          description: bad_http
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '401':
          description: unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '404':
          description: not_found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '503':
          description: store_unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
          headers:
            Retry-After:
              schema: {type: string}
      tags: [solves]
      summary: Read a solve, or wait for it
      operationId: get_solve
    parameters:
    - in: path
      name: job_id
      required: true
      schema: {type: string, minLength: 1}
    delete:
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Solve'}
        '400':
          description: bad_http
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '401':
          description: unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '403':
          description: origin_not_allowed
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '404':
          description: not_found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '503':
          description: store_unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
          headers:
            Retry-After:
              schema: {type: string}
      tags: [solves]
      summary: Cancel a solve, unless it has ended
      operationId: cancel_solve
  /v1/verdicts/{seed}:
    get:
      parameters:
      - in: query
        name: rules
        description: A preset, or options as in `space=any,move=runs`.
        schema: {type: string}
        required: false
      responses:
        '422':
          description: invalid_request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Verdict'}
              example: {verdict: unwinnable, solution: null, positions: 96, seconds: 0.001, cached: true,
                solver: '2'}
        '400':
          description: bad_http
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '401':
          description: unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '404':
          description: not_found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '503':
          description: store_unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
          headers:
            Retry-After:
              schema: {type: string}
      summary: Get the stored verdict for a deal's start
      tags: [solves]
      operationId: get_verdict
    parameters:
    - in: path
      name: seed
      schema: {type: string, pattern: '^([A-Za-z0-9][A-Za-z0-9._-]{0,127}|pysol:(ms)?[0-9]{1,20})$'}
      example: '1'
      required: true
  /v1/proofs:
    post:
      parameters:
      - in: query
        name: wait
        description: Seconds to wait for the job to end. A busy service may return sooner.
        schema: {default: 0, type: number, minimum: 0, maximum: 30}
        required: false
      responses:
        '422':
          description: invalid_request, illegal_move
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '202':
          description: The job goes on.
          headers:
            Location:
              description: The job's address.
              schema: {type: string}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/ProofJob'}
        '200':
          description: The job has ended.
          headers:
            Location:
              description: The job's address.
              schema: {type: string}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/ProofJob'}
        '400':
          description: bad_http, malformed_json
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '401':
          description: unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '403':
          description: origin_not_allowed
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '413':
          description: too_large
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '429':
          description: queue_full
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
          headers:
            Retry-After:
              schema: {type: string}
        '503':
          description: store_unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
          headers:
            Retry-After:
              schema: {type: string}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/ProofRequest'}
            example: {seed: '25', rules: classic}
      tags: [proofs]
      summary: Get a proof that a game is lost, or a solution that wins it
      operationId: submit_proof
  /v1/proofs/{job_id}:
    get:
      parameters:
      - in: query
        name: wait
        description: Seconds to wait for the job to end. A busy service may return sooner.
        schema: {default: 0, type: number, minimum: 0, maximum: 30}
        required: false
      responses:
        '422':
          description: invalid_request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/ProofJob'}
        '400':
          description: bad_http
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '401':
          description: unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '404':
          description: not_found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '503':
          description: store_unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
          headers:
            Retry-After:
              schema: {type: string}
      tags: [proofs]
      summary: Read a proof, or wait for it
      operationId: get_proof
    parameters:
    - in: path
      name: job_id
      required: true
      schema: {type: string, minLength: 1}
    delete:
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/ProofJob'}
        '400':
          description: bad_http
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '401':
          description: unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '403':
          description: origin_not_allowed
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '404':
          description: not_found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '503':
          description: store_unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
          headers:
            Retry-After:
              schema: {type: string}
      tags: [proofs]
      summary: Cancel a proof, unless it has ended
      operationId: cancel_proof
  /v1/reviews:
    post:
      parameters:
      - in: query
        name: wait
        description: Seconds to wait for the job to end. A busy service may return sooner.
        schema: {default: 0, type: number, minimum: 0, maximum: 30}
        required: false
      responses:
        '422':
          description: invalid_request, illegal_move
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '202':
          description: The job goes on.
          headers:
            Location:
              description: The job's address.
              schema: {type: string}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Review'}
        '200':
          description: The job has ended.
          headers:
            Location:
              description: The job's address.
              schema: {type: string}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Review'}
        '400':
          description: bad_http, malformed_json
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '401':
          description: unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '403':
          description: origin_not_allowed
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '413':
          description: too_large
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '429':
          description: queue_full
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
          headers:
            Retry-After:
              schema: {type: string}
        '503':
          description: store_unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
          headers:
            Retry-After:
              schema: {type: string}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/SearchRequest'}
            example: {seed: '1', moves: deal deal deal deal deal}
      tags: [reviews]
      summary: Find the move that lost a game
      operationId: submit_review
  /v1/reviews/{job_id}:
    get:
      parameters:
      - in: query
        name: wait
        description: Seconds to wait for the job to end. A busy service may return sooner.
        schema: {default: 0, type: number, minimum: 0, maximum: 30}
        required: false
      responses:
        '422':
          description: invalid_request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Review'}
        '400':
          description: bad_http
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '401':
          description: unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '404':
          description: not_found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '503':
          description: store_unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
          headers:
            Retry-After:
              schema: {type: string}
      tags: [reviews]
      summary: Read a review, or wait for it
      operationId: get_review
    parameters:
    - in: path
      name: job_id
      required: true
      schema: {type: string, minLength: 1}
    delete:
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Review'}
        '400':
          description: bad_http
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '401':
          description: unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '403':
          description: origin_not_allowed
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '404':
          description: not_found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '503':
          description: store_unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
          headers:
            Retry-After:
              schema: {type: string}
      tags: [reviews]
      summary: Cancel a review, unless it has ended
      operationId: cancel_review
  /v1/surveys:
    post:
      parameters:
      - in: query
        name: wait
        description: Seconds to wait for the job to end. A busy service may return sooner.
        schema: {default: 0, type: number, minimum: 0, maximum: 30}
        required: false
      responses:
        '422':
          description: invalid_request, illegal_move
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '202':
          description: The job goes on.
          headers:
            Location:
              description: The job's address.
              schema: {type: string}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Survey'}
        '200':
          description: The job has ended.
          headers:
            Location:
              description: The job's address.
              schema: {type: string}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Survey'}
        '400':
          description: bad_http, malformed_json
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '401':
          description: unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '403':
          description: origin_not_allowed
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '413':
          description: too_large
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '429':
          description: queue_full
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
          headers:
            Retry-After:
              schema: {type: string}
        '503':
          description: store_unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
          headers:
            Retry-After:
              schema: {type: string}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/SurveyRequest'}
            example: {rules: open, count: 100}
      tags: [surveys]
      summary: Play many deals and count the outcomes
      operationId: submit_survey
  /v1/surveys/{job_id}:
    get:
      parameters:
      - in: query
        name: wait
        description: Seconds to wait for the job to end. A busy service may return sooner.
        schema: {default: 0, type: number, minimum: 0, maximum: 30}
        required: false
      responses:
        '422':
          description: invalid_request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Survey'}
        '400':
          description: bad_http
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '401':
          description: unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '404':
          description: not_found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '503':
          description: store_unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
          headers:
            Retry-After:
              schema: {type: string}
      tags: [surveys]
      summary: Read a survey, or wait for it
      operationId: get_survey
    parameters:
    - in: path
      name: job_id
      required: true
      schema: {type: string, minLength: 1}
    delete:
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Survey'}
        '400':
          description: bad_http
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '401':
          description: unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '403':
          description: origin_not_allowed
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '404':
          description: not_found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '503':
          description: store_unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
          headers:
            Retry-After:
              schema: {type: string}
      tags: [surveys]
      summary: Cancel a survey, unless it has ended
      operationId: cancel_survey
  /v1/surveys/{job_id}/deals:
    get:
      responses:
        '200':
          description: OK
          content:
            application/x-ndjson:
              schema: {type: string}
              example: '{"seed": "1", "outcome": "winnable", "positions": 965, "moves": 88}

                '
            text/csv:
              schema: {type: string}
        '400':
          description: bad_http
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '401':
          description: unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '404':
          description: not_found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '503':
          description: store_unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
          headers:
            Retry-After:
              schema: {type: string}
      summary: Stream a row for each finished deal, in the seeds' order
      tags: [surveys]
      operationId: get_survey_deals
    parameters:
    - in: path
      name: job_id
      required: true
      schema: {type: string, minLength: 1}
  /healthz:
    get:
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Health'}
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
        '400':
          description: bad_http
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '503':
          description: store_unavailable, no_worker
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
          headers:
            Retry-After:
              schema: {type: string}
      summary: Check that Redis answers and a worker is alive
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
        '400':
          description: bad_http
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '401':
          description: unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
      summary: Get the metrics as Prometheus text
      tags: [metrics]
      operationId: get_metrics
tags:
- {name: games, description: 'The rules, and checking moves by them.'}
- {name: deals, description: 'Decks, by seed or chosen for you.'}
- {name: hints, description: Advice from a player that cannot peek.}
- {name: solves, description: Whether a game can be won.}
- {name: proofs, description: Losses that anyone can check.}
- {name: reviews, description: Where a game went wrong.}
- {name: surveys, description: How a range of deals fares.}
- {name: operating, description: For whoever runs the service.}
- {name: metrics, description: For Prometheus.}
openapi: 3.1.0
components:
  schemas:
    Error:
      type: object
      properties:
        code: {type: integer, description: Error code}
        status: {type: string, description: Error name}
        message: {type: string, description: Error message}
        errors:
          type: object
          description: Errors
          additionalProperties: {}
      additionalProperties: false
    PaginationMetadata:
      type: object
      properties:
        total: {type: integer, description: Total number of items.}
        total_pages: {type: integer, description: Total number of pages.}
        first_page: {type: integer, description: First available page number.}
        last_page: {type: integer, description: Last available page number.}
        page: {type: integer, description: Current page number.}
        previous_page: {type: integer, description: Previous page number.}
        next_page: {type: integer, description: Next page number.}
      additionalProperties: false
    Rules:
      type: object
      properties:
        move:
          type: string
          enum: [one_card, runs, face_up]
        space:
          type: string
          enum: [kings, any]
        deal:
          type: string
          enum: [any_time, kings_placed, no_moves]
        foundation_return: {type: boolean}
      required: [deal, foundation_return, move, space]
      additionalProperties: false
    Catalogue:
      type: object
      properties:
        default: {type: string}
        presets:
          type: object
          additionalProperties: {$ref: '#/components/schemas/Rules'}
        options:
          type: object
          additionalProperties:
            type: array
            items: {}
      required: [default, options, presets]
      additionalProperties: false
    FieldError:
      type: object
      properties:
        field:
          type: string
          examples: [moves.3]
        message: {type: string}
      required: [field, message]
      additionalProperties: false
    MoveError:
      type: object
      properties:
        index: {type: integer, description: Counts from 0.}
        move: {type: string}
        code:
          type: string
          enum: [game_over, stock_empty, deal_blocked, card_not_available, same_column, card_covered,
            not_a_run, foundation_order, king_required, does_not_fit]
        message: {type: string, description: Fit to show to a player.}
      required: [code, index, message, move]
      additionalProperties: false
    Problem:
      type: object
      properties:
        title: {type: string}
        status: {type: integer}
        detail: {type: string}
        code: {type: string, description: Stable; programs read this.}
        errors:
          type: array
          description: On a 422.
          items: {$ref: '#/components/schemas/FieldError'}
        error: {description: With `illegal_move`., $ref: '#/components/schemas/MoveError'}
      required: [code, detail, status, title]
      additionalProperties: false
    Game:
      type: object
      properties:
        seed:
          anyOf:
          - {type: string, pattern: '^([A-Za-z0-9][A-Za-z0-9._-]{0,127}|pysol:(ms)?[0-9]{1,20})$'}
          - {type: integer, minimum: 0, maximum: 9007199254740991}
          description: Names one deck.
        deck:
          anyOf:
          - type: array
            items: {type: string}
            maxItems: 52
          - {type: string}
          description: 52 different cards in dealing order.
        rules:
          anyOf:
          - type: string
            examples: [classic, open, one_card, pysol, loose]
          - type: object
            properties:
              move:
                type: string
                enum: [one_card, runs, face_up]
              space:
                type: string
                enum: [kings, any]
              deal:
                type: string
                enum: [any_time, kings_placed, no_moves]
              foundation_return: {type: boolean}
            additionalProperties: false
          description: A preset, or options whose missing ones come from `classic`, the default.
        moves:
          anyOf:
          - type: array
            items: {type: string}
            maxItems: 10000
          - {type: string}
          description: The moves so far.
      additionalProperties: false
    Column:
      type: object
      properties:
        hidden: {type: integer, minimum: 0, maximum: 2}
        cards:
          type: array
          description: The face-up cards, from bottom to top.
          items: {type: string}
      required: [cards, hidden]
      additionalProperties: false
    Foundations:
      type: object
      properties:
        C: {type: integer, minimum: 0, maximum: 13}
        D: {type: integer, minimum: 0, maximum: 13}
        H: {type: integer, minimum: 0, maximum: 13}
        S: {type: integer, minimum: 0, maximum: 13}
      required: [C, D, H, S]
      additionalProperties: false
    Position:
      type: object
      properties:
        columns:
          type: array
          minItems: 7
          maxItems: 7
          items: {$ref: '#/components/schemas/Column'}
        foundations: {$ref: '#/components/schemas/Foundations'}
        stock: {type: integer, minimum: 0, maximum: 31}
      required: [columns, foundations, stock]
      additionalProperties: false
    Replay:
      type: object
      properties:
        valid: {type: boolean, description: Every move was legal.}
        applied: {type: integer}
        status:
          type: string
          enum: [in_progress, won, lost]
        rules: {$ref: '#/components/schemas/Rules'}
        error:
          anyOf:
          - {$ref: '#/components/schemas/MoveError'}
          - {type: 'null'}
        position: {$ref: '#/components/schemas/Position'}
        legal_moves:
          type: array
          items: {type: string}
      required: [applied, error, legal_moves, position, rules, status, valid]
      additionalProperties: false
    Deal:
      type: object
      properties:
        seed: {type: string}
        deck:
          type: array
          minItems: 52
          maxItems: 52
          items: {type: string}
        position: {$ref: '#/components/schemas/Position'}
      required: [deck, position, seed]
      additionalProperties: false
    Wish:
      type: object
      properties:
        rules:
          anyOf:
          - type: string
            examples: [classic, open, one_card, pysol, loose]
          - type: object
            properties:
              move:
                type: string
                enum: [one_card, runs, face_up]
              space:
                type: string
                enum: [kings, any]
              deal:
                type: string
                enum: [any_time, kings_placed, no_moves]
              foundation_return: {type: boolean}
            additionalProperties: false
          description: A preset, or options whose missing ones come from `classic`, the default.
        winnable:
          default: null
          type: [boolean, 'null']
        difficulty:
          default: null
          type: [string, 'null']
          enum: [easy, medium, hard, null]
          description: Implies `winnable`.
        name:
          default: null
          type: [string, 'null']
          pattern: ^[A-Za-z0-9][A-Za-z0-9._-]{0,127}$
          description: With the same other fields, a name gives the same deal for good.
      additionalProperties: false
    ChosenDeal:
      type: object
      properties:
        seed: {type: string}
        deck:
          type: array
          minItems: 52
          maxItems: 52
          items: {type: string}
        position: {$ref: '#/components/schemas/Position'}
        rules: {$ref: '#/components/schemas/Rules'}
        winnable:
          type: [boolean, 'null']
          description: Null if it was not checked.
        difficulty:
          type: [string, 'null']
        name:
          type: [string, 'null']
      required: [deck, difficulty, name, position, rules, seed, winnable]
      additionalProperties: false
    HintRequest:
      type: object
      properties:
        position:
          allOf:
          - {$ref: '#/components/schemas/Position'}
        rules:
          anyOf:
          - type: string
            examples: [classic, open, one_card, pysol, loose]
          - type: object
            properties:
              move:
                type: string
                enum: [one_card, runs, face_up]
              space:
                type: string
                enum: [kings, any]
              deal:
                type: string
                enum: [any_time, kings_placed, no_moves]
              foundation_return: {type: boolean}
            additionalProperties: false
          description: A preset, or options whose missing ones come from `classic`, the default.
      required: [position]
      additionalProperties: false
    Hint:
      type: object
      properties:
        moves:
          type: array
          description: Up to the first new card, or to the win.
          items: {type: string}
        player_version: {type: string}
      required: [moves, player_version]
      additionalProperties: false
    SearchRequest:
      type: object
      properties:
        seed:
          anyOf:
          - {type: string, pattern: '^([A-Za-z0-9][A-Za-z0-9._-]{0,127}|pysol:(ms)?[0-9]{1,20})$'}
          - {type: integer, minimum: 0, maximum: 9007199254740991}
          description: Names one deck.
        deck:
          anyOf:
          - type: array
            items: {type: string}
            maxItems: 52
          - {type: string}
          description: 52 different cards in dealing order.
        rules:
          anyOf:
          - type: string
            examples: [classic, open, one_card, pysol, loose]
          - type: object
            properties:
              move:
                type: string
                enum: [one_card, runs, face_up]
              space:
                type: string
                enum: [kings, any]
              deal:
                type: string
                enum: [any_time, kings_placed, no_moves]
              foundation_return: {type: boolean}
            additionalProperties: false
          description: A preset, or options whose missing ones come from `classic`, the default.
        moves:
          anyOf:
          - type: array
            items: {type: string}
            maxItems: 10000
          - {type: string}
          description: The moves so far.
        budget: {type: integer, minimum: 1, description: 'The most positions to search: 100,000 by default,
            and no more than the operator allows, which is 10,000,000 by default.'}
      additionalProperties: false
    JobError:
      type: object
      properties:
        code:
          type: string
          examples: [out_of_memory, worker_lost]
        message: {type: string}
      required: [code, message]
      additionalProperties: false
    Verdict:
      type: object
      properties:
        verdict:
          type: string
          enum: [winnable, unwinnable, undecided]
        solution:
          type: [array, 'null']
          description: To play after `moves`.
          items: {type: string}
        positions: {type: integer}
        seconds: {type: number}
        cached: {type: boolean}
        solver: {type: string, description: The solver's version.}
      required: [cached, positions, seconds, solution, solver, verdict]
      additionalProperties: false
    Solve:
      type: object
      properties:
        id:
          type: [string, 'null']
          description: Null if no job was needed.
        state:
          type: string
          enum: [queued, running, done, failed, cancelled]
        created: {type: string, format: date-time}
        request:
          type: object
          description: With its defaults filled in.
          additionalProperties: {}
        error:
          anyOf:
          - {$ref: '#/components/schemas/JobError'}
          - {type: 'null'}
        result:
          anyOf:
          - {$ref: '#/components/schemas/Verdict'}
          - {type: 'null'}
      required: [created, error, id, request, result, state]
      additionalProperties: false
    ProofRequest:
      type: object
      properties:
        seed:
          anyOf:
          - {type: string, pattern: '^([A-Za-z0-9][A-Za-z0-9._-]{0,127}|pysol:(ms)?[0-9]{1,20})$'}
          - {type: integer, minimum: 0, maximum: 9007199254740991}
          description: Names one deck.
        deck:
          anyOf:
          - type: array
            items: {type: string}
            maxItems: 52
          - {type: string}
          description: 52 different cards in dealing order.
        rules:
          anyOf:
          - type: string
            examples: [classic, open, one_card, pysol, loose]
          - type: object
            properties:
              move:
                type: string
                enum: [one_card, runs, face_up]
              space:
                type: string
                enum: [kings, any]
              deal:
                type: string
                enum: [any_time, kings_placed, no_moves]
              foundation_return: {type: boolean}
            additionalProperties: false
          description: A preset, or options whose missing ones come from `classic`, the default.
        moves:
          anyOf:
          - type: array
            items: {type: string}
            maxItems: 10000
          - {type: string}
          description: The moves so far.
        budget: {type: integer, minimum: 1, description: 'The most positions to search: 1,000,000 by default,
            and no more than the operator allows, which is 10,000,000 by default.'}
      additionalProperties: false
    TableColumn:
      type: object
      properties:
        down:
          type: array
          description: The face-down cards, from the bottom.
          items: {type: string}
        up:
          type: array
          description: The face-up cards, from the bottom.
          items: {type: string}
      required: [down, up]
      additionalProperties: false
    Table:
      type: object
      properties:
        columns:
          type: array
          minItems: 7
          maxItems: 7
          items: {$ref: '#/components/schemas/TableColumn'}
        stock:
          type: array
          description: From the first card to be dealt.
          items: {type: string}
      required: [columns, stock]
      additionalProperties: false
    Proof:
      type: object
      properties:
        format:
          type: string
          examples: [easthaven-proof-1]
        rules: {$ref: '#/components/schemas/Rules'}
        table: {$ref: '#/components/schemas/Table'}
        set_aside:
          type: array
          description: The cards that the checker may set aside, by deals left.
          items:
            type: array
            items: {type: string}
      required: [format, rules, set_aside, table]
      additionalProperties: false
    Evidence:
      type: object
      properties:
        verdict:
          type: string
          enum: [winnable, unwinnable, undecided]
        proof:
          anyOf:
          - {$ref: '#/components/schemas/Proof'}
          - {type: 'null'}
        solution:
          type: [array, 'null']
          description: To play after `moves`.
          items: {type: string}
        positions: {type: integer}
        seconds: {type: number}
      required: [positions, proof, seconds, solution, verdict]
      additionalProperties: false
    ProofJob:
      type: object
      properties:
        id:
          type: [string, 'null']
          description: Null if no job was needed.
        state:
          type: string
          enum: [queued, running, done, failed, cancelled]
        created: {type: string, format: date-time}
        request:
          type: object
          description: With its defaults filled in.
          additionalProperties: {}
        error:
          anyOf:
          - {$ref: '#/components/schemas/JobError'}
          - {type: 'null'}
        result:
          anyOf:
          - {$ref: '#/components/schemas/Evidence'}
          - {type: 'null'}
      required: [created, error, id, request, result, state]
      additionalProperties: false
    LosingMove:
      type: object
      properties:
        index: {type: integer, description: Counts from 0.}
        move: {type: string}
      required: [index, move]
      additionalProperties: false
    ReviewResult:
      type: object
      properties:
        winnable_until:
          type: [integer, 'null']
        unwinnable_from:
          type: [integer, 'null']
        losing_move:
          anyOf:
          - {$ref: '#/components/schemas/LosingMove'}
          - {type: 'null'}
        solution:
          type: [array, 'null']
          description: From `winnable_until` on.
          items: {type: string}
      required: [losing_move, solution, unwinnable_from, winnable_until]
      additionalProperties: false
    Review:
      type: object
      properties:
        id:
          type: [string, 'null']
          description: Null if no job was needed.
        state:
          type: string
          enum: [queued, running, done, failed, cancelled]
        created: {type: string, format: date-time}
        request:
          type: object
          description: With its defaults filled in.
          additionalProperties: {}
        error:
          anyOf:
          - {$ref: '#/components/schemas/JobError'}
          - {type: 'null'}
        result:
          anyOf:
          - {$ref: '#/components/schemas/ReviewResult'}
          - {type: 'null'}
      required: [created, error, id, request, result, state]
      additionalProperties: false
    SurveyRequest:
      type: object
      properties:
        rules:
          anyOf:
          - type: string
            examples: [classic, open, one_card, pysol, loose]
          - type: object
            properties:
              move:
                type: string
                enum: [one_card, runs, face_up]
              space:
                type: string
                enum: [kings, any]
              deal:
                type: string
                enum: [any_time, kings_placed, no_moves]
              foundation_return: {type: boolean}
            additionalProperties: false
          description: A preset, or options whose missing ones come from `classic`, the default.
        count: {type: integer, minimum: 1, maximum: 1000000, description: How many deals.}
        first_seed: {default: 1, type: integer, minimum: 0, maximum: 9007199254740991, description: The
            first deal's number.}
        prefix: {default: '', type: string, description: 'Each seed is this, followed by its number.'}
        budget: {type: integer, minimum: 1, description: 'The most positions to search: 100,000 by default,
            and no more than the operator allows, which is 10,000,000 by default.'}
        player:
          default: solver
          type: string
          enum: [solver, fair]
          description: Who plays the deals.
      required: [count]
      additionalProperties: false
    Progress:
      type: object
      properties:
        done: {type: integer}
        total: {type: integer}
      required: [done, total]
      additionalProperties: false
    Share:
      type: object
      properties:
        count: {type: integer}
        share: {type: number}
        low: {type: number, description: Of the 95% Wilson interval.}
        high: {type: number}
      required: [count, high, low, share]
      additionalProperties: false
    SurveyResult:
      type: object
      properties:
        deals: {type: integer, description: Finished so far.}
        outcomes:
          type: object
          additionalProperties: {$ref: '#/components/schemas/Share'}
        frozen_openings: {$ref: '#/components/schemas/Share'}
        hidden_aces: {type: number}
        solver: {type: string, description: 'The version, if the solver played.'}
        player_version: {type: string, description: If the fair player played.}
      required: [deals, frozen_openings, hidden_aces, outcomes]
      additionalProperties: false
    Survey:
      type: object
      properties:
        id:
          type: [string, 'null']
          description: Null if no job was needed.
        state:
          type: string
          enum: [queued, running, done, failed, cancelled]
        created: {type: string, format: date-time}
        request:
          type: object
          description: With its defaults filled in.
          additionalProperties: {}
        error:
          anyOf:
          - {$ref: '#/components/schemas/JobError'}
          - {type: 'null'}
        progress: {$ref: '#/components/schemas/Progress'}
        result:
          anyOf:
          - {$ref: '#/components/schemas/SurveyResult'}
          - {type: 'null'}
      required: [created, error, id, progress, request, result, state]
      additionalProperties: false
    Health:
      type: object
      properties:
        status:
          type: string
          examples: [ok]
      required: [status]
      additionalProperties: false
  securitySchemes:
    key: {type: http, scheme: bearer}
