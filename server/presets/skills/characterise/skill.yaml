name: characterise
description: Runs a module's new tests as the executor does, and fails unless they notice when its functions are emptied.
builtin: characterise
pool: check
inputs:
  - { name: commands, type: "list[string]", required: true }
  - { name: module, type: string, required: true, description: A path or a name. }
  - { name: apis, type: "list[string]", description: Entry points. Each that is a function must be noticed on its own. }
  - { name: sources, type: "list[string]", description: "The module's files, where its name finds none." }
  - { name: seconds, type: number, default: 1200, description: The time limit of each command. }
  - { name: required, type: bool, default: true, description: A refused command fails the step. }
outputs:
  - { name: results, type: "list[object]" }
  - { name: unnoticed, type: "list[string]", description: The functions that can be emptied without any test noticing. }
