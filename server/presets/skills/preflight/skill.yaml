name: preflight
description: Tries the project's commands on the base branch before a token is spent, and records the tests that already fail.
builtin: preflight
pool: check
timeout: 3600
inputs:
  - { name: remember, type: bool, default: false, description: Slow checks that have passed on the same tree in the last week are not run again. }
