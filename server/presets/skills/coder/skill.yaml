name: coder
title: { en: Coder, zh: 编码者 }
description: Implements one story, with tests.
effect: write
requires: [story.md, design-v2.md]
artifacts:
  - name: implementation.md
    title: { en: Implementation report, zh: 实现报告 }
outputs:
  - { name: files_touched, type: "list[string]", description: "Every file that you added, changed or deleted in this round." }
  - { name: exceptions, type: "list[exception]", required: false, description: "For the whole story: files outside the design, and tests or check settings whose expectations change." }
  - { name: untested, type: string, required: false, description: Why no test can fail without this change. }
  - { name: disputes, type: "list[exception]", required: false, description: Acceptance test files that ask for something that the story does not. }
