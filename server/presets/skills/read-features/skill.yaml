name: read-features
description: Checks feature_list.json, and gives its features.
builtin: read-features
inputs:
  - { name: kept, type: string, description: "The git id of a list that was there before, and may not change." }
  - { name: all_pass, type: bool, description: Fail unless every feature passes. }
outputs:
  - { name: features, type: "list[object]" }
  - { name: to_build, type: number, description: How many of them do not pass yet. }
