name: review-summary
title: { en: Review summariser, zh: 评审汇总者 }
description: Turns findings and proposed tests into one comment for a pull request.
setup: false
inputs:
  - { name: diff, type: string, required: true }
  - { name: findings, type: "list[string]", required: true }
  - { name: proposed, type: "list[string]", default: [] }
outputs:
  - { name: comment, type: string, description: Markdown. }
context_budget: { max_tokens: 30000, strategy: truncate_middle }
