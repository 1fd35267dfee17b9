name: change-reviewer
title: { en: Change reviewer, zh: 改动评审者 }
description: Grades one subtask's change, and names what is out of its scope.
setup: false
timeout: 600
inputs:
  - { name: executed, type: "list[object]" }
outputs:
  - { name: findings, type: "list[finding]" }
  - { name: out_of_scope, type: "list[string]", description: Files that hold changes which the subtask did not ask for. }
  - { name: accepted, type: "list[string]", required: false, description: "The paths of the exceptions that you accept, and `untested` if you accept that." }
  - { name: criteria, type: "list[criterion]", description: One entry for each acceptance criterion. }
context_budget: { max_tokens: 12000 }
permissions: { tools: [Read, Grep] }
