name: second-check
title: { en: Second check, zh: 复核者 }
description: Judges another agent's claim with a fresh context, for skills that ask for a second_check.
inputs:
  - { name: task, type: string, required: true }
  - { name: claim, type: object, required: true }
  - { name: focus, type: string }
