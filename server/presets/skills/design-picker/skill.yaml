name: design-picker
title: { en: Design picker, zh: 方案评选者 }
description: Picks one of the architects' proposals, and makes it the design.
setup: false
requires: [discovery.md]
artifacts:
  - name: design.md
    headings: [[Decision, 决定], [Layers, 分层], [API contract, 契约], [Schema migration, 迁移], [Risks, 风险]]
outputs:
  - { name: chosen, type: string, description: The name of the chosen proposal's folder. }
  - { name: memories, type: "list[memory]", required: false, description: "The decision and its reason, in a sentence or two." }
