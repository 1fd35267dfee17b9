name: summarize-change
title: { en: Change summariser, zh: 改动总结者 }
description: Says in a few sentences what a change does.
setup: false
timeout: 300
inputs:
  - { name: diff, type: string, required: true }
  - { name: messages, type: string }
outputs:
  - { name: summary, type: string }
context_budget: { max_tokens: 8000, strategy: truncate_middle }
retry: { max: 2 }
