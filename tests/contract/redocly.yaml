extends: [recommended-strict]
telemetry: "off"
rules:
  info-license: "off" # the project states none
  no-invalid-media-type-examples: error
  no-invalid-parameter-examples: error
  no-invalid-schema-examples: error
