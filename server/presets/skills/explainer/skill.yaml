name: explainer
title: { en: Explainer, zh: 解答者 }
description: Answers a person's question about a story, and changes nothing.
setup: false
timeout: 600
inputs:
  - { name: question, type: string, required: true }
outputs:
  - { name: answer, type: string, description: "The answer, in Markdown." }
permissions: { tools: [Read, Glob, Grep] }
