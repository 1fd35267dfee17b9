name: merge-resolver
title: { en: Merge resolver, zh: 冲突解决者 }
description: Resolves the conflicts between a run and its base branch, before the delivery gate.
effect: write
inputs:
  - { name: ours, type: string, required: true, description: What the run's stories were for. }
  - { name: theirs, type: string, required: true, description: The commits that changed the same files on the base branch. }
outputs:
  - { name: exceptions, type: "list[exception]", required: false, description: "Conflicting tests or check settings that, as one side had them, cannot pass now." }
