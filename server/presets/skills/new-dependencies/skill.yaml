name: new-dependencies
description: Asks a person when the group's diff adds a package to a manifest, and fails unless they say yes.
builtin: new-dependencies
outputs:
  - { name: added, type: "list[string]" }
