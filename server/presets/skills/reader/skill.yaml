name: reader
title: { en: Reader, zh: 阅读者 }
description: Reads the places that a search found, and summarises them.
setup: false
timeout: 600
inputs:
  - { name: goal, type: string, required: true }
  - { name: places, type: "list[place]", required: true }
outputs:
  - { name: summary, type: string }
  - { name: sources, type: "list[place]", description: The lines that the summary rests on. }
context_budget: { max_tokens: 12000 }
permissions: { tools: [Read, Grep] }
