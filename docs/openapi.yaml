openapi: 3.1.0
info:
  title: Skimtree
  version: '1'
  description: |
    Skimtree searches the web or your own collections, and summarises each result as a tree: the page's own headings,
    with the sentences that best answer the query.

    Start with `GET /search?q=tide+mill&format=json`. The answer has the shape of SearXNG's JSON, so SearXNG's clients
    work unchanged, and each result also has a `summary`. `/read` gives more of a page that a search listed.

    A server needs a password only if whoever runs it has set one.
  license: { name: MIT, identifier: MIT }
servers:
  - url: http://127.0.0.1:7546
security: [{}, { basic: [] }, { bearer: [] }, { key: [] }]

paths:
  /search:
    get:
      operationId: search
      summary: Search, and summarise the results
      parameters:
        - { name: q, in: query, required: true, schema: { $ref: '#/components/schemas/Request/properties/q' } }
        - {
            name: format,
            in: query,
            required: true,
            schema: { $ref: '#/components/schemas/Request/properties/format' },
          }
        - { name: pageno, in: query, schema: { $ref: '#/components/schemas/Request/properties/pageno' } }
        - { name: language, in: query, schema: { $ref: '#/components/schemas/Request/properties/language' } }
        - { name: time_range, in: query, schema: { $ref: '#/components/schemas/Request/properties/time_range' } }
        - { name: safesearch, in: query, schema: { $ref: '#/components/schemas/Request/properties/safesearch' } }
        - { name: engines, in: query, schema: { $ref: '#/components/schemas/Request/properties/engines' } }
        - { name: categories, in: query, schema: { $ref: '#/components/schemas/Request/properties/categories' } }
        - { name: collection, in: query, schema: { $ref: '#/components/schemas/Request/properties/collection' } }
        - { name: as_typed, in: query, schema: { $ref: '#/components/schemas/Request/properties/as_typed' } }
        - { name: summaries, in: query, schema: { $ref: '#/components/schemas/Request/properties/summaries' } }
        - { name: words, in: query, schema: { $ref: '#/components/schemas/Request/properties/words' } }
        - { name: limit, in: query, schema: { $ref: '#/components/schemas/Request/properties/limit' } }
        - { name: max_tokens, in: query, schema: { $ref: '#/components/schemas/Request/properties/max_tokens' } }
      responses: &responses
        '200':
          description: The results. A provider or a page that failed is reported inside.
          content:
            application/json: { schema: { $ref: '#/components/schemas/Reply' } }
            text/markdown: { schema: { type: string } }
        '400':
          {
            description: A parameter is missing or wrong.,
            content:
              &error {
                application/json: { schema: { $ref: '#/components/schemas/Error' } },
                text/plain: { schema: { type: string } },
              },
          }
        '401': { description: The server has a password and it was not given., content: *error }
        '403': { description: A browser sent the request from another site., content: *error }
        '404': { description: There is no such collection., content: *error }
        '413': { description: The body is too large., content: *error }
        '421': { description: The server does not answer to this host name., content: *error }
        '429':
          description: Too many searches or wrong passwords.
          headers: { Retry-After: { description: Seconds to wait., schema: { type: integer } } }
          content: *error
        '502': { description: 'With format=markdown, every provider failed.', content: *error }
        '503': { description: The collection cannot be read now., content: *error }
    post:
      operationId: searchByPost
      summary: The same, with the parameters in the body
      requestBody:
        required: true
        content:
          application/x-www-form-urlencoded: { schema: { $ref: '#/components/schemas/Request' } }
          application/json: { schema: { $ref: '#/components/schemas/Request' } }
      responses: *responses
  /read:
    get:
      operationId: read
      summary: Read a page that a search listed, or one section of it, as Markdown
      parameters:
        - {
            name: url,
            in: query,
            required: true,
            description: An address that a search gave.,
            schema: { type: string },
          }
        - {
            name: section,
            in: query,
            description: 'A heading, a #anchor, or an @range from an earlier reply.',
            schema: { type: string },
          }
        - {
            name: query,
            in: query,
            description: Gives only the passages that best answer this.,
            schema: { type: string },
          }
        - { name: max_tokens, in: query, schema: { type: integer, minimum: 100, maximum: 100000, default: 4000 } }
      responses:
        '200': { description: The page., content: { text/markdown: { schema: { type: string } } } }
        '400':
          {
            description: A parameter is wrong. For a wrong section the right ones are listed.,
            content: &text { text/plain: { schema: { type: string } } },
          }
        '401': { description: The server has a password and it was not given., content: *text }
        '403':
          { description: 'No search listed the page, its address is private, or its site forbids it.', content: *text }
        '404': { description: The page is gone., content: *text }
        '429': { description: Too many pages were asked for., content: *text }
        '502': { description: The page could not be read., content: *text }
  /suggest:
    get:
      operationId: suggest
      summary: Suggest the collections' titles, headings and terms that fit the start of a query
      parameters:
        - { name: q, in: query, required: true, schema: { type: string } }
        - { name: collection, in: query, description: Without it all collections suggest., schema: { type: string } }
      responses:
        '200':
          description: "OpenSearch's format: the query, then lists of the suggestions' texts, descriptions and addresses."
          content: { application/x-suggestions+json: { schema: { type: array, minItems: 4, maxItems: 4 } } }
        '401': { description: The server has a password and it was not given., content: *error }
        '404': { description: There is no such collection., content: *error }
        '429': { description: Too many suggestions were asked for., content: *error }
  /mcp:
    post:
      operationId: mcp
      summary: The tools search and read, by the Model Context Protocol's Streamable HTTP transport
      requestBody: { required: true, content: { application/json: { schema: { type: object } } } }
      responses:
        '200': { description: The JSON-RPC answer., content: { application/json: {}, text/event-stream: {} } }
        '202': { description: A notification was accepted. }
  /healthz:
    get:
      operationId: health
      summary: Whether the server is ready
      security: []
      responses:
        '200': { description: The server is ready., content: { text/plain: { schema: { type: string, const: OK } } } }

components:
  securitySchemes:
    basic: { type: http, scheme: basic, description: Any user name with the server's password. }
    bearer: { type: http, scheme: bearer, description: The server's password. }
    key: { type: apiKey, in: header, name: X-API-Key, description: The server's password. }
  schemas:
    Request:
      type: object
      required: [q, format]
      properties:
        q:
          {
            type: string,
            minLength: 1,
            maxLength: 2000,
            description: 'The query, which may also be sent as `query`. A bang such as !python names a collection or a provider.',
            examples: [tide mill],
          }
        format: { type: string, enum: [json, markdown], description: Without it the answer is the results page. }
        pageno: { type: integer, minimum: 1, maximum: 100, default: 1, description: No result comes on two pages. }
        language: { type: string, default: all, examples: [de, pt-BR, all, auto] }
        time_range: { type: string, enum: [day, week, month, year] }
        safesearch: { type: integer, minimum: 0, maximum: 2, default: 1, description: 'Off, moderate or strict.' }
        engines:
          {
            type: string,
            description: 'Providers to ask, with commas. Other names are passed on to a SearXNG provider.',
            examples: ['wikipedia,mwmbl'],
          }
        categories:
          {
            type: string,
            description: The name of a collection searches it. Others are passed on to a SearXNG provider.,
            examples: [general, images],
          }
        collection: { type: string, description: 'A collection to search instead of the web, or * for all of them.' }
        as_typed:
          { type: integer, enum: [0, 1], default: 0, description: With 1 a collection corrects no mistyped word. }
        summaries: { type: integer, enum: [0, 1], default: 1, description: With 0 no page is fetched. }
        words:
          {
            type: integer,
            minimum: 1,
            maximum: 5000,
            default: 280,
            description: 'The length of each summary, headings included.',
          }
        limit: { type: integer, minimum: 1, maximum: 100, description: The most results. }
        max_tokens:
          type: integer
          minimum: 100
          maximum: 100000
          description: >-
            With format=markdown, the budget for the whole reply, by default 2000. With format=json, it is shared evenly
            among the summaries' text.
    Reply:
      type: object
      additionalProperties: false
      required:
        [
          query,
          number_of_results,
          results,
          answers,
          corrections,
          infoboxes,
          suggestions,
          unresponsive_engines,
          hasMore,
          credits,
        ]
      properties:
        query: { type: string }
        number_of_results: { type: integer, description: The results in this answer. }
        results: { type: array, items: { $ref: '#/components/schemas/Result' } }
        answers: { type: array, description: As a SearXNG provider gave them. }
        corrections:
          { type: array, items: { type: string }, description: Other spellings that providers or a collection offer. }
        correctedQuery:
          { type: string, description: 'What a collection searched for, if it corrected a mistyped word.' }
        infoboxes: { type: array, description: As a SearXNG provider gave them. }
        suggestions: { type: array, items: { type: string }, description: Related searches that providers offer. }
        unresponsive_engines:
          description: A provider's name and what went wrong.
          type: array
          items: { type: array, items: { type: string }, minItems: 2, maxItems: 2 }
        hasMore: { type: boolean, description: Whether the next page is worth asking for. }
        credits:
          description: What the providers' terms ask you to show with their results.
          type: array
          items:
            type: object
            additionalProperties: false
            required: [label, url]
            properties: { label: { type: string }, url: { type: string }, licence: { type: string } }
    Result:
      type: object
      description: A result from a SearXNG provider also keeps any further fields that it came with.
      required: [url, title, content, engine, engines, positions, score, category, template, parsed_url, publishedDate]
      properties:
        url: { type: string, description: "The page's address. A collection's stored page is on this server." }
        title: { type: string }
        content:
          { type: string, description: 'The snippet or, with the setting summaryInContent, the text of the summary.' }
        engine: { type: string, description: The provider that ranks it best. }
        engines: { type: array, items: { type: string }, description: All the providers that list it. }
        positions: { type: array, items: { type: integer }, description: 'Its rank in each of the engines, from 1.' }
        score:
          {
            type: number,
            description: "On SearXNG's scale, where one provider's first result has 1 and its tenth 0.1.",
          }
        category: { type: string, examples: [general] }
        template: { type: string, examples: [default.html] }
        parsed_url: { type: array, items: { type: string }, minItems: 6, maxItems: 6 }
        publishedDate: { type: [string, 'null'], description: "ISO 8601: the page's own date, or else the provider's." }
        thumbnail: { type: [string, 'null'] }
        img_src: { type: [string, 'null'] }
        originalUrl: { type: string, description: Where an archived page was crawled from. }
        section:
          description: The section of a collection's page that answers best. The url ends with its anchor.
          type: object
          additionalProperties: false
          required: [headings]
          properties: { anchor: { type: string }, headings: { type: array, items: { type: string } } }
        facts: { $ref: '#/components/schemas/Facts' }
        summary: { $ref: '#/components/schemas/Summary' }
        summaryError: { type: string, description: 'Why there is no summary, in words for people.' }
    Facts:
      description: What the page says about itself. Only a result with a summary has them.
      type: object
      additionalProperties: false
      properties:
        published: { type: string, description: ISO 8601. }
        modified: { type: string, description: ISO 8601. }
        author: { type: string }
        siteName: { type: string }
        price:
          { type: object, required: [amount], properties: { amount: { type: number }, currency: { type: string } } }
        rating:
          type: object
          required: [value, best]
          properties: { value: { type: number }, best: { type: number }, count: { type: number } }
        replies: { type: integer, description: Of a thread. }
        acceptedAnswer: { type: boolean, description: Whether one of a thread's replies is accepted. }
    Summary:
      description: The part of a page that best answers the query, as a tree in the page's order.
      type: object
      additionalProperties: false
      required: [title, sections, words, pageWords, language, missing]
      properties:
        title: { type: string, description: The page's headline. }
        sections: { type: array, items: { $ref: '#/components/schemas/Node' } }
        words: { type: integer, description: The words in the sections. }
        pageWords: { type: integer, description: The words in the page's main content. }
        language: { type: string, description: Empty if it is not known. }
        missing: { type: array, items: { type: string }, description: The query's words that the page lacks. }
        offTopic: { type: boolean, description: The missing words are the telling part of the query. }
        partial: { type: string, description: Why only a part of the page was summarised. }
    Node:
      description: A heading with what stands under it, or a sentence.
      type: object
      additionalProperties: false
      required: [kind, text, block, budget, marks]
      properties:
        kind: { type: string, enum: [heading, text] }
        text: { type: string, description: "The page's own words. '…' shows where a sentence was cut." }
        block:
          { type: string, enum: [paragraph, heading, list-item, table-row, code, quote, caption, term, definition] }
        anchor: { type: string, description: 'The nearest id in the page, without #.' }
        ordinal: { type: integer, description: The number of an item in a numbered list. }
        budget: { type: integer, description: The least value of `words` at which it shows. }
        marks:
          description: The query's words, as offsets into the text in UTF-16 code units.
          type: array
          items:
            type: object
            additionalProperties: false
            required: [start, end]
            properties: { start: { type: integer }, end: { type: integer } }
        post:
          description: The post of a thread, or the reader's comment, that it is from.
          type: object
          required: [role]
          properties:
            role: { type: string, enum: [opening, reply, comment] }
            author: { type: string }
            date: { type: string, description: "ISO 8601, or the page's words." }
            votes: { type: number }
            accepted: { type: boolean }
            anchor: { type: string }
        cells: { type: array, items: { type: string }, description: Of a table's row. }
        labels: { type: array, items: { type: string }, description: The heads of those cells' columns. }
        children: { type: array, items: { $ref: '#/components/schemas/Node' } }
    Error:
      type: object
      additionalProperties: false
      required: [error]
      properties: { error: { type: string } }
