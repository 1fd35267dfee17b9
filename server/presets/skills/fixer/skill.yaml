name: fixer
title: { en: Fixer, zh: 修复者 }
description: Mends what a review, a check or a person found in work that has landed.
effect: write
inputs:
  - { name: frozen, type: "list[string]" }
  - { name: before, type: string, required: true, description: The commit that the work started from. }
outputs:
  - { name: exceptions, type: "list[exception]", required: false, description: "Existing tests or check settings that must change, and files that the fix needs though no finding names them." }
