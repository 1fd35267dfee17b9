name: opencode
description: Your own opencode, with the API key of its model's vendor.
type: acp
profile: opencode
model: anthropic/claude-sonnet-5-5
