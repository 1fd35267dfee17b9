name: coder
title: { en: Coder, zh: 编码者 }
description: Implements one story, with tests.
effect: write
browser: true
requires: [story.md]
reads: [design-v2.md, cited passages, repository files]
artifacts:
  - name: implementation.md
    title: { en: Implementation report, zh: 实现报告 }
outputs:
  - { name: built, type: string, required: false, description: "For whoever merges it: what the whole story now does, in two or three sentences, in the language of the PRD." }
  - { name: files_touched, type: "list[string]", required: false, description: "Not needed: the harness sees what changed. If given, it must be true." }
  - { name: exceptions, type: "list[exception]", required: false, description: "For the whole story: files outside the design, and tests or check settings whose expectations change." }
  - { name: untested, type: string, required: false, description: Why no test can fail without this change. }
  - { name: disputes, type: "list[exception]", required: false, description: Acceptance test files that ask for something that the story does not. }
  - { name: needs_design, type: bool, required: false, description: "With PARTIAL, for a story that has no design: it is too large to build without one." }
