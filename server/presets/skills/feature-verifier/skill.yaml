name: feature-verifier
title: { en: Feature verifier, zh: 功能验证者 }
description: Follows one feature's steps as a user would.
effect: test
browser: true
smoke_test: true
requires: [story.md]
artifacts:
  - name: test-report.md
    title: { en: Test report, zh: 测试报告 }
outputs:
  - { name: criteria, type: "list[criterion]", description: One entry for each of the feature's steps. }
  - { name: accepted, type: "list[string]", required: false, description: "The paths of the exceptions that you accept, and `untested` if you accept that." }
  - { name: withdrawn, type: "list[string]", required: false, description: Your earlier acceptance test files that you take back. }
