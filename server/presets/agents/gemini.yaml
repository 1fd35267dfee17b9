name: gemini
description: Your own Gemini CLI, with GEMINI_API_KEY.
type: acp
profile: gemini
model: pro
