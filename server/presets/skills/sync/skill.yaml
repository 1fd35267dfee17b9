name: sync
description: Merges the run's head in, and checks the result.
builtin: sync
pool: check
effect: sync
inputs:
  - { name: own_tests_first, type: bool, default: false, description: "Of a slow suite, runs only the tests near the change. For a group whose `land` step runs it whole." }
