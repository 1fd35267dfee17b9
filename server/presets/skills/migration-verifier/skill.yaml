name: migration-verifier
title: { en: Migration verifier, zh: 迁移验证者 }
description: Uses a migrated module end to end, through its API and its pages.
browser: true
smoke_test: true
requires: [discovery.md]
inputs:
  - { name: criteria, type: "list[string]", required: true, description: The module's entry points. Each needs a verdict. }
  - { name: audit, type: string }
artifacts:
  - name: verification.md
outputs:
  - { name: criteria, type: "list[criterion]", description: "One entry for each entry point, numbered from 1." }
  - { name: accepted, type: "list[string]", required: false, description: The paths of the exceptions that you accept. }
