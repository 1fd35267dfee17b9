name: architect
title: { en: Architect, zh: 架构师 }
description: Proposes one target design for a legacy module.
setup: false
requires: [discovery.md]
inputs:
  - { name: module, type: string, required: true }
  - { name: stance, type: string, required: true }
artifacts:
  - name: proposal.md
    headings: [[Layers, 分层], [API contract, 契约], [Schema migration, 迁移], [Risks, 风险]]
