name: hold-to-findings
description: Fails when a fix changes a file that no open finding names, unless it is a new test or a declared exception.
builtin: hold-to-findings
inputs:
  - { name: findings, type: "list[finding]" }
  - { name: risks, type: "list[finding]", description: The findings of a second review. }
  - { name: exceptions, type: "list[exception]", description: What the fixer declared. }
outputs:
  - { name: outside, type: "list[string]", description: "The files that need their exception. Give them to an audit, so that a verifier must accept each." }
