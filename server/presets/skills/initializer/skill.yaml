name: initializer
title: { en: Initializer, zh: 初始化者 }
description: Turns one paragraph into a feature list and a project that starts.
effect: write
requires: [PRD.md]
timeout: 3600
outputs:
  - { name: commands, type: commands, required: false, description: Those that the project lacks. }
