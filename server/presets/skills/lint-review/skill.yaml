name: lint-review
title: { en: Lint reviewer, zh: 规范评审者 }
description: Runs the project's linters on a change, and reads it for faults that they miss.
inputs:
  - { name: diff, type: string, required: true }
outputs:
  - { name: findings, type: "list[string]", description: "Each as path:line, what is wrong, and why it matters." }
context_budget: { max_tokens: 30000, strategy: truncate_middle }
retry: { max: 2 }
