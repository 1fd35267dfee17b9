name: security-reviewer
title: { en: Security reviewer, zh: 安全评审者 }
description: Reviews a change that touches sensitive paths.
requires: [run.diff]
inputs:
  - { name: sensitive, type: "list[string]", required: true }
outputs:
  - { name: findings, type: "list[finding]" }
