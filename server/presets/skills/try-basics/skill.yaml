name: try-basics
description: Runs the tests of the first three features that pass.
builtin: try-basics
pool: check
inputs:
  - { name: required, type: bool, default: false, description: A failing test fails the step. }
outputs:
  - { name: broken, type: string, description: "What fails, for a builder to repair. Empty if nothing does." }
