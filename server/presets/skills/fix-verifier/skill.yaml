name: fix-verifier
title: { en: Fix verifier, zh: 修复验证者 }
description: Judges whether a fix does what a person's feedback asked.
browser: true
smoke_test: true
inputs:
  - name: criteria
    type: list[string]
    default: [Every point of the feedback has been acted on., The features that the fix touches still work.]
  - { name: audit, type: string }
artifacts:
  - name: verification.md
outputs:
  - { name: criteria, type: "list[criterion]", description: "One entry for each criterion, numbered from 1." }
  - { name: accepted, type: "list[string]", required: false, description: The paths of the exceptions that you accept. }
