name: editor
title: { en: Editor, zh: 编辑者 }
description: Applies a plan as patches. The only role of the task workflow that writes.
effect: write
timeout: 900
inputs:
  - { name: steps, type: "list[string]", required: true }
  - { name: files, type: "list[string]", required: true }
outputs:
  - { name: exceptions, type: "list[exception]", required: false, description: "Existing tests or check settings whose expectations change." }
  - { name: untested, type: string, required: false, description: Why no test can fail without this change. }
context_budget: { max_tokens: 16000 }
permissions: { tools: [Read, Grep, Edit, Write] }
