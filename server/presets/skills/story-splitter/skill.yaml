name: story-splitter
title: { en: Splitter, zh: 拆分者 }
review_title: { en: Review the plan, zh: 审批计划 }
description: Splits a PRD into stories that each fit one agent's context.
setup: false
requires: [PRD.md]
reads: [PRD.md, repository files, earlier-work.md]
inputs:
  - { name: listed, type: "list[story]", description: Stories that a person has written already. }
outputs:
  - { name: stories, type: "list[story]" }
  - { name: questions, type: "list[string]", required: false, description: What the PRD leaves open that the person who approves the plan should decide. }
  - { name: assumptions, type: "list[string]", required: false, description: What you took for granted where the PRD is silent. }
  - { name: keys, type: "list[string]", required: false, description: "The environment variables, by name, of keys to outside services that the stories need and only a person can supply." }
  - { name: commands, type: commands, required: false, description: Only when the project has no checks yet. }
