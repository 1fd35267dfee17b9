name: codex
description: Your own Codex, with OPENAI_API_KEY.
type: codex
