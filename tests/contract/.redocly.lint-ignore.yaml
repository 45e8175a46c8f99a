# OpenAPI can't describe a WebSocket, so no operation refers to its frames.
../../openapi/openapi.json:
  no-unused-components:
    - '#/components/schemas/MoveFrame'
    - '#/components/schemas/ServerFrame'
