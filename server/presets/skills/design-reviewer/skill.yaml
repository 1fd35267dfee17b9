name: design-reviewer
title: { en: Design reviewer, zh: 设计评审者 }
review_title: { en: Review the design, zh: 审批设计 }
description: Rewrites a design, and says what it changed.
setup: false
requires: [story.md, design-v1.md]
reads: [cited passages, design-v1.md, repository files, earlier-work.md]
artifacts:
  - name: design-v2.md
    title: { en: Reviewed design, zh: 评审后的设计 }
    headings:
      - [Requirements, 需求]
      - [Approach, 方案, 思路, 方法]
      - [File structure, 文件结构, 目录结构]
      - [Interfaces, 接口]
      - [Dependencies, 依赖]
      - [Steps, 步骤]
      - [Risks, 风险]
      - [Test strategy, 测试]
  - name: design-review-report.md
    title: { en: Review report, zh: 评审报告 }
outputs:
  - { name: files, type: "list[string]", description: "Paths or globs, from the repository's root, of every file that the story may add, change or delete." }
