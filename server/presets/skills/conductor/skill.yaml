name: conductor
title: { en: Conductor, zh: 调度者 }
description: Splits one request into a few subtasks, or sees that it is a question.
setup: false
timeout: 600
inputs:
  - { name: request, type: string, required: true }
  - { name: max_tasks, type: number, default: 5 }
  - { name: folders, type: "list[string]", default: ["**"] }
outputs:
  - { name: subtasks, type: "list[task]", description: Empty when the request is a question that needs no change. }
context_budget: { max_tokens: 6000 }
permissions: { tools: [Glob, Grep, Read] }
