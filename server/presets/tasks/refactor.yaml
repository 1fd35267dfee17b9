name: refactor
title: { en: Migrate a module, zh: 迁移模块 }
offer:
  position: 3
  hint:
    en: Describe the goal below. Tests pin the behaviour first, and you approve the design.
    zh: 请在下方描述目标。系统会先用测试固定现有行为，再由你批准设计。
wiring: { baseline: prepare }
description:
  en: Migrates a legacy module through seven gates, holding its behaviour with characterisation tests.
  zh: 经过七道关卡迁移遗留模块，用特征测试保持其行为不变。
inputs:
  - name: module
    title: { en: Module, zh: 模块 }
    required: true
    description: { en: The folder or the name of the module to migrate., zh: 要迁移的模块所在的文件夹或名称。 }
  - name: test_paths
    title: { en: Paths of tests, zh: 测试路径 }
    type: list[string]
    description: { en: Where characterisation tests may be written., zh: 可以编写特征测试的位置。 }
    default: ["**/{test,tests,__tests__,spec,e2e,testdata}/**", "**/*.{test,spec}.*", "**/*_test.*", "**/test_*.*"]
steps:
  - id: prepare
    title: { en: Prepare, zh: 准备 }
    skill: preflight
    stage: { en: G1 Discovery, zh: G1 摸底 }
  - id: explore
    title: { en: Explore, zh: 摸底 }
    skill: explorer
    depends_on: [prepare]
    params: { module: "${input.module}", test_paths: "${input.test_paths}" }
  - id: tests_only
    title: { en: Tests only, zh: 仅限测试 }
    skill: confine
    depends_on: [explore]
    params: { allow: "${input.test_paths}", require_change: true }
    on_fail: { to: explore, max: 3 }
  - id: baseline
    title: { en: Baseline, zh: 基线 }
    skill: characterise
    depends_on: [tests_only]
    params: { commands: ["${explore.replay}"], module: "${input.module}", apis: "${explore.apis}", sources: "${explore.sources}" }
    on_fail: { to: explore, max: 3 }
  - id: keep_tests
    title: { en: Keep the tests, zh: 合入测试 }
    skill: land
    depends_on: [baseline]
    params: { subject: "test: characterise ${input.module}" }
    on_fail: { to: explore, max: 3 }

  - id: propose
    title: { en: Propose, zh: 提案 }
    stage: { en: G2 Design, zh: G2 设计 }
    skill: architect
    depends_on: [keep_tests]
    params: { module: "${input.module}", stance: "${item.stance}" }
    for_each:
      - { id: smallest, stance: The smallest change that reaches the goal. }
      - { id: layered, stance: The cleanest layers and the clearest contract. }
      - { id: gradual, stance: The safest way there. Old and new run side by side and every step can be undone. }
  - id: pick
    title: { en: Pick a design, zh: 选定设计 }
    skill: design-picker
    depends_on: [propose]
    human_review: true
    # A person's rejection goes to the picker. The architects start again only if it gives up.
    on_fail: { to: pick, max: 2, further: { to: propose, when: "${pick.status} != PASS" } }

  - id: plan
    title: { en: Plan, zh: 规划 }
    stage: { en: G3 Plan, zh: G3 计划 }
    skill: migration-planner
    depends_on: [pick]
    params: { frozen: "${tests_only.paths}" }

  - id: implement
    title: { en: Implement, zh: 实现 }
    wiring: { scope: item.files }
    stage: { en: G4 Implement, zh: G4 实现 }
    depends_on: [plan]
    for_each: ${plan.tasks}
    exclusive: true
    # A task that cannot pass alone was cut wrongly.
    on_fail: { to: plan, max: 2 }
    steps:
      - id: code
        title: { en: Code, zh: 编码 }
        skill: migrator
        params: { files: "${item.files}", frozen: "${tests_only.paths}" }
        upstream: check
      - id: scope
        title: { en: Scope, zh: 范围 }
        skill: confine
        depends_on: [code]
        params: { allow: "${item.files}", deny: "${tests_only.paths}", require_change: true }
        upstream: check
        on_fail: code
      - id: check
        title: { en: Checks, zh: 检查 }
        skill: checks
        depends_on: [scope]
        upstream: check
        on_fail: code
        wiring: { claim: code }
      - id: audit
        title: { en: Audit, zh: 审计 }
        skill: audit
        depends_on: [check]
        params: { preserves: true }
        upstream: check
        on_fail: code
        wiring: { claim: code }
      - id: land
        title: { en: Land, zh: 合入 }
        skill: land
        depends_on: [audit]
        params: { subject: "refactor: [${item.id}] - ${item.title}" }
        on_fail: code

  # With `given`, the fixer starts only once something has been sent back. Its work then passes G5, G6 and G7 again.
  - id: fix
    title: { en: Fix, zh: 修复 }
    stage: { en: G5 Review, zh: G5 评审 }
    skill: fixer
    depends_on: [implement]
    given: {}
    params: { frozen: "${tests_only.paths}", before: "${run.start_commit}" }
  - id: fix_scope
    title: { en: Scope of the fix, zh: 修复范围 }
    skill: confine
    depends_on: [fix]
    params: { deny: "${tests_only.paths}" }
    on_fail: fix
  - id: fix_files
    title: { en: Files of the fix, zh: 修复的文件 }
    skill: hold-to-findings
    depends_on: [fix_scope]
    params: { findings: "${findings.findings}", risks: "${risks.findings}", exceptions: "${fix.exceptions}" }
    on_fail: fix
  - id: fix_check
    title: { en: Checks of the fix, zh: 修复检查 }
    skill: checks
    depends_on: [fix_files]
    on_fail: fix
  - id: audit
    title: { en: Audit, zh: 审计 }
    skill: audit
    depends_on: [fix_check]
    params: { preserves: true, whole_run: true, declared: "${implement.audit.to_accept}", outside: "${fix_files.outside}" }
    on_fail: fix
    wiring: { claim: fix }
  - id: changes
    title: { en: Changes, zh: 改动 }
    skill: run-changes
    depends_on: [audit]
    params: { flag: "${config.sensitive}" }
  - id: review
    title: { en: Review, zh: 评审 }
    skill: code-reviewer
    depends_on: [changes]
    params: { focus: "${item.focus}" }
    on_fail: { to: fix, max: 3 }
    for_each:
      - { id: behaviour, focus: "Behaviour: anything that a caller could notice, including errors, ordering, rounding and transactions." }
      - { id: structure, focus: "Structure: the approved design, the project's layers and contracts, and legacy code that was left behind." }
      - { id: data, focus: "Data and operation: migrations and their way back, queries, concurrency, and cost at scale." }
  - id: findings
    title: { en: Findings, zh: 问题汇总 }
    skill: merge-findings
    depends_on: [review]
    params: { findings: "${review.findings}" }
    on_fail: { to: fix, max: 3, then: ask }

  - id: security
    title: { en: Security, zh: 安全 }
    stage: { en: G6 Security, zh: G6 安全 }
    skill: security-reviewer
    depends_on: [findings]
    when: ${changes.flagged}
    params: { sensitive: "${changes.flagged}" }
    on_fail: { to: fix, max: 3 }
  - id: risks
    title: { en: Risks, zh: 风险 }
    skill: merge-findings
    depends_on: [security]
    when: ${changes.flagged}
    params: { findings: "${security.findings}", report: risks.md }
    on_fail: { to: fix, max: 3, then: ask }

  - id: replay
    title: { en: Replay, zh: 重放 }
    stage: { en: G7 Verify, zh: G7 验证 }
    skill: executor
    depends_on: [risks]
    params: { commands: ["${explore.replay}"], seconds: 1200, required: true }
    on_fail: { to: fix, max: 3 }
  - id: verify
    title: { en: Verify, zh: 核验 }
    skill: migration-verifier
    depends_on: [replay]
    params: { criteria: "${explore.apis}", audit: "${audit.summary}" }
    on_fail: { to: fix, max: 3 }
    wiring: { audit: audit }
  - id: keep_fixes
    title: { en: Keep the fixes, zh: 合入修复 }
    skill: land
    depends_on: [verify]
    params: { subject: "fix: review of ${input.module}" }
    on_fail: fix
  - id: accept
    title: { en: Accept, zh: 验收 }
    skill: run-report
    depends_on: [keep_fixes]
    human_review: "${config.gates.delivery}"
    on_fail: fix
    gate: delivery
  - id: deliver
    title: { en: Deliver, zh: 交付 }
    skill: deliver
    depends_on: [accept]
