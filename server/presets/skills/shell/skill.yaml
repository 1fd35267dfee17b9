name: shell
description: Runs a command in a checkout. Whatever it changes there is discarded, unless a copy of this skill has the effect `write`.
builtin: shell
inputs:
  - { name: command, type: string }
  - { name: check, type: string, description: "Instead of a command: the name of one of the project's checks." }
  - { name: allow_failure, type: bool, default: false, description: "Passes whatever the exit status, for a later step to look at." }
outputs:
  - { name: stdout, type: string }
  - { name: stderr, type: string }
  - { name: exit_code, type: number }
