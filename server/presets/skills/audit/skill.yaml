name: audit
description: Holds the diff against the claim, the design and the tests, with no model.
builtin: audit
pool: check
inputs:
  - { name: preserves, type: bool, default: false, description: "The work changes no behaviour, so it needs no test that fails without it." }
  - { name: whole_run, type: bool, default: false, description: "Audits all that the run has changed, not only the group's commits." }
  - { name: declared, type: "list[exception]", default: [], description: Exceptions that writers in other groups declared. }
  - { name: outside, type: "list[string]", default: [], description: Files that an earlier step let through only as declared exceptions. }
artifacts:
  - name: audit.md
    title: { en: Audit report, zh: 审计报告 }
