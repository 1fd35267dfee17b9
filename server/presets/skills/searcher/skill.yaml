name: searcher
title: { en: Searcher, zh: 搜索者 }
description: Finds the ten places in the code that matter most for a goal.
setup: false
timeout: 600
inputs:
  - { name: goal, type: string, required: true }
outputs:
  - { name: places, type: "list[place]", description: "At most ten, best first." }
context_budget: { max_tokens: 4000 }
permissions: { tools: [Glob, Grep, Read] }
