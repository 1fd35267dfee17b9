name: planner
title: { en: Planner, zh: 规划者 }
description: Plans one subtask, starting from how its completion will be checked.
setup: false
timeout: 600
inputs:
  - { name: summary, type: string, required: true }
  - { name: folders, type: "list[string]", default: ["**"] }
outputs:
  - { name: proof, type: "list[string]", description: Commands that exit with 0 only once the subtask is done. }
  - { name: steps, type: "list[string]" }
  - { name: files, type: "list[string]", description: "Every file that the editor may add, change or delete." }
context_budget: { max_tokens: 8000 }
permissions: { tools: [Read, Glob] }
