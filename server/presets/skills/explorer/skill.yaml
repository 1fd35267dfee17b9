name: explorer
title: { en: Explorer, zh: 探查者 }
description: Maps a legacy module, and records its behaviour as characterisation tests.
effect: write
inputs:
  - { name: module, type: string, required: true }
  - { name: test_paths, type: "list[string]", required: true }
artifacts:
  - name: discovery.md
    headings: [[APIs, 接口], [Boundary, 边界], [Behaviour, Behavior, 行为]]
outputs:
  - { name: apis, type: "list[string]", description: "Each entry point in scope, such as POST /orders or total(cart)." }
  - { name: sources, type: "list[string]", required: false, description: "The module's source files or folders." }
  - { name: replay, type: string, description: "One command that runs exactly your characterisation tests, and exits by itself." }
