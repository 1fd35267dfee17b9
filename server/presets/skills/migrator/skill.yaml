name: migrator
title: { en: Migrator, zh: 迁移者 }
description: Implements one task of a migration, keeping behaviour as it is.
effect: write
requires: [story.md]
inputs:
  - { name: files, type: "list[string]", required: true }
  - { name: frozen, type: "list[string]" }
outputs:
  - { name: exceptions, type: "list[exception]", required: false, description: "Existing tests or check settings that must change, or go." }
