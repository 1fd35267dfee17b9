name: doc-writer
title: { en: Doc writer, zh: 文档编写者 }
description: Brings the documentation in line with a change.
effect: write
setup: false
inputs:
  - { name: diff, type: string, required: true }
context_budget: { max_tokens: 30000, strategy: truncate_middle }
second_check: { prompt: "Only documentation may have changed, and each new statement must be true of the code." }
retry: { max: 1 }
