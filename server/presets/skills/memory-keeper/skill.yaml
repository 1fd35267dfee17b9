name: memory-keeper
title: { en: Memory keeper, zh: 记忆整理者 }
description: Notes what later runs on this project should know.
setup: false
timeout: 600
inputs:
  - { name: request, type: string, required: true }
  - { name: reports, type: "list[string]" }
outputs:
  - { name: memories, type: "list[memory]" }
context_budget: { max_tokens: 4000 }
permissions: { tools: [Read] }
