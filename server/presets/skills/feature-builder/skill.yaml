name: feature-builder
title: { en: Feature builder, zh: 功能构建者 }
description: Builds one feature, in a fresh context.
effect: write
browser: true
smoke_test: true
requires: [story.md]
inputs:
  - { name: broken, type: string, default: "", description: The failing tests of the basic features. }
outputs:
  - { name: progress, type: string, description: "For the progress notes: what now exists and where, and what the next agent should know. Three sentences at most." }
  - { name: exceptions, type: "list[exception]", required: false, description: "Existing tests or check settings whose expectations change." }
  - { name: untested, type: string, required: false, description: Why no test can fail without this change. }
  - { name: disputes, type: "list[exception]", required: false, description: Acceptance test files that ask for something that the story does not. }
