name: migration-planner
title: { en: Migration planner, zh: 迁移规划者 }
description: Splits an approved design into tasks, with their files and dependencies.
setup: false
requires: [design.md]
inputs:
  - { name: frozen, type: "list[string]" }
outputs:
  - { name: tasks, type: "list[task]" }
