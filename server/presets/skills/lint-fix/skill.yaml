name: lint-fix
title: { en: Lint fixer, zh: 规范修复者 }
description: Mends what a linter reports.
effect: write
inputs:
  - { name: report, type: string, required: true }
context_budget: { max_tokens: 8000, strategy: truncate_middle }
