openapi: 3.0.3
info:
  title: Library
  version: "1"
paths:
  /loans:
    get:
      responses:
        200:
          description: The reader's loans.
          content:
            application/json:
              schema:
                type: array
                items:
                  $ref: "#/components/schemas/BookLoan"
components:
  schemas:
    BookLoan:
      description: A book that a reader has taken home.
      type: object
      required: [id, title, state, shelf]
      properties:
        id:
          type: integer
        title:
          type: string
        state:
          type: string
          enum: [lent, returned, lost]
        shelf:
          description: Null while the book is on its way.
          type: string
          nullable: true
