name: checks
description: Runs the project's checks on a clean checkout.
builtin: checks
pool: check
inputs:
  - { name: own_tests_first, type: bool, default: false, description: "Of a slow suite, runs only the tests near the change. For a group whose `land` step runs it whole." }
