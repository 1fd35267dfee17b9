name: designer
title: { en: Designer, zh: 设计者 }
review_title: { en: Review the design, zh: 审批设计 }
description: Designs one story.
setup: false
requires: [story.md]
reads: [cited passages, stories.md, repository files, earlier-work.md]
artifacts:
  - name: design-v1.md
    title: { en: Design, zh: 设计 }
    headings:
      - [Requirements, 需求]
      - [Approach, 方案, 思路, 方法]
      - [File structure, 文件结构, 目录结构]
      - [Interfaces, 接口]
      - [Dependencies, 依赖]
      - [Steps, 步骤]
      - [Risks, 风险]
      - [Test strategy, 测试]
outputs:
  - { name: files, type: "list[string]", description: "Paths or globs, from the repository's root, of every file that the story may add, change or delete." }
