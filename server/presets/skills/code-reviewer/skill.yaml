name: code-reviewer
title: { en: Code reviewer, zh: 代码评审者 }
description: Reviews everything that a run changed, from one angle.
requires: [run.diff]
inputs:
  - { name: focus, type: string, required: true }
outputs:
  - { name: findings, type: "list[finding]" }
