name: validator
title: { en: Validator, zh: 验证者 }
description: Judges one story against its criteria and its design, with a fresh context.
effect: test
browser: true
requires: [story.md]
reads: [audit.md, changes.diff, design-v2.md, cited passages, repository files]
inputs:
  - { name: audit, type: string, description: "The audit's summary, for a prompt of your own. This one has it from audit.md." }
artifacts:
  - name: test-report.md
    title: { en: Test report, zh: 测试报告 }
outputs:
  - { name: criteria, type: "list[criterion]", description: One entry for each acceptance criterion. }
  - { name: risks, type: "list[string]", required: false, description: "What does not fail the story, but whoever merges it should know, such as a deletion with no confirmation." }
  - { name: accepted, type: "list[string]", required: false, description: "The paths of the exceptions that you accept, and `untested` if you accept that." }
  - { name: withdrawn, type: "list[string]", required: false, description: Your earlier acceptance test files that you take back. }
