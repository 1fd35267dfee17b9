name: test-gen
title: { en: Test writer, zh: 测试编写者 }
description: Reads the coverage report, and writes the tests that a change lacks.
effect: write
reads: [coverage report]
inputs:
  - { name: diff, type: string, default: "", description: "Without it, the whole project." }
outputs:
  - { name: proposed, type: "list[string]", description: "Each as Markdown: the file, the test's code, and whether it passed." }
permissions:
  write: ["**/{test,tests,__tests__,spec,e2e,testdata}/**", "**/*.{test,spec}.*", "**/*_test.*", "**/test_*.*"]
context_budget: { max_tokens: 30000, strategy: truncate_middle }
retry: { max: 2 }
