name: features
title: { en: Grow an app, zh: 生成应用 }
offer:
  position: 2
  hint:
    en: One paragraph is enough. It becomes a list of features, each built and then verified in a browser.
    zh: 一段话就够了。它会被展开为功能列表，每项功能构建后都在浏览器中验证。
wiring: { baseline: prepare }
early_delivery: true
description:
  en: Grows an app from one paragraph, one verified feature at a time, each in a fresh context.
  zh: 从一段话生成一个应用：每次在全新的上下文中实现并验证一个功能。
steps:
  - id: prepare
    title: { en: Prepare, zh: 准备 }
    skill: preflight
    params: { remember: true }
  - id: existing
    title: { en: Existing list, zh: 现有列表 }
    skill: adopt-features
    depends_on: [prepare]
    params: { listed: "${input.listed}", stories: "${input.stories}" }
  - id: initialize
    title: { en: Initialize, zh: 初始化 }
    skill: initializer
    depends_on: [existing]
    given: { ready: "${existing.ready}" }
    human_review: "${config.gates.plan}"
    gate: plan
  - id: list
    title: { en: List, zh: 列表 }
    skill: read-features
    depends_on: [initialize]
    params: { kept: "${existing.list}" }
    on_fail: { to: initialize, max: 3 }
  - id: scope
    title: { en: Scope, zh: 范围 }
    skill: confine
    depends_on: [list]
    on_fail: { to: initialize, max: 3 }
  - id: scaffold
    title: { en: Scaffold, zh: 脚手架 }
    skill: land
    depends_on: [scope]
    params: { subject: "chore: lay out the project and its feature list" }
    on_fail: { to: initialize, max: 3 }
  - id: features
    title: { en: Features, zh: 功能 }
    depends_on: [scaffold, list]
    for_each: ${list.features}
    at_once: ${config.slots}
    steps:
      - id: basics
        title: { en: Basics, zh: 基础功能 }
        skill: try-basics
      - id: build
        title: { en: Build, zh: 构建 }
        skill: feature-builder
        depends_on: [basics]
        params: { broken: "${basics.broken}" }
      - id: scope
        title: { en: Scope, zh: 范围 }
        skill: confine
        depends_on: [build]
        on_fail: build
        params: { deny: [feature_list.json, claude-progress.txt] }
      - id: check
        title: { en: Checks, zh: 检查 }
        skill: checks
        params: { own_tests_first: true }
        depends_on: [scope]
        on_fail: build
        wiring: { claim: build }
      - id: audit
        title: { en: Audit, zh: 审计 }
        skill: audit
        depends_on: [check]
        on_fail: build
        wiring: { claim: build }
      - id: sync
        title: { en: Sync, zh: 同步 }
        skill: sync
        params: { own_tests_first: true }
        depends_on: [audit]
        on_fail: build
      - id: repaired
        title: { en: Basics again, zh: 复查基础功能 }
        skill: try-basics
        depends_on: [sync]
        when: "${basics.broken}"
        params: { required: true }
        on_fail: build
      - id: verify
        title: { en: Verify, zh: 核验 }
        skill: feature-verifier
        depends_on: [repaired]
        on_fail: build
        wiring: { audit: audit }
      - id: land
        title: { en: Land, zh: 合入 }
        skill: land
        depends_on: [verify]
        on_fail: build
        params:
          edits:
            - { file: feature_list.json, at: ["${item.index}", passes], set: true }
            - { file: claude-progress.txt, append: "${item.id} passes: ${item.title}\n  ${build.progress}" }
  # A clean-up that cannot be shown to preserve behaviour is left out, and holds nothing up.
  - id: clean_up
    title: { en: Clean up, zh: 整理 }
    depends_on: [features, list]
    when: ${list.to_build} >= 10
    optional: true
    steps:
      - id: clean
        title: { en: Clean, zh: 整理代码 }
        skill: cleaner
      - id: scope
        title: { en: Scope, zh: 范围 }
        skill: confine
        depends_on: [clean]
        on_fail: { to: clean, max: 2 }
        params:
          deny: [feature_list.json, claude-progress.txt, "**/{test,tests,__tests__,spec,e2e,testdata}/**", "**/*.{test,spec}.*", "**/*_test.*", "**/test_*.*"]
      - id: check
        title: { en: Checks, zh: 检查 }
        skill: checks
        depends_on: [scope]
        on_fail: { to: clean, max: 2 }
      - id: audit
        title: { en: Audit, zh: 审计 }
        skill: audit
        depends_on: [check]
        on_fail: { to: clean, max: 2 }
        when: "${scope.paths}"
        params: { preserves: true }
        wiring: { claim: clean }
      - id: verify
        title: { en: Verify, zh: 核验 }
        skill: clean-up-verifier
        depends_on: [audit]
        on_fail: { to: clean, max: 2 }
        when: "${scope.paths}"
      - id: land
        title: { en: Land, zh: 合入 }
        skill: land
        depends_on: [verify]
        params: { subject: "refactor: clean up after the features" }
  # Runs only when a person rejects the delivery.
  - id: amend
    title: { en: Amend, zh: 修订 }
    depends_on: [clean_up]
    steps:
      - id: fix
        title: { en: Fix, zh: 修复 }
        skill: fixer
        given: {}
        params: { frozen: [feature_list.json, claude-progress.txt], before: "${run.start_commit}" }
      - id: scope
        title: { en: Scope, zh: 范围 }
        skill: confine
        depends_on: [fix]
        on_fail: fix
        params: { deny: [feature_list.json, claude-progress.txt] }
      - id: audit
        title: { en: Audit, zh: 审计 }
        skill: audit
        depends_on: [scope]
        on_fail: fix
        when: "${scope.paths}"
        params: { preserves: true }
        wiring: { claim: fix }
      - id: verify
        title: { en: Verify, zh: 核验 }
        skill: fix-verifier
        depends_on: [audit]
        on_fail: fix
        when: "${scope.paths}"
        params: { audit: "${audit.summary}" }
        wiring: { audit: audit }
      - id: land
        title: { en: Land, zh: 合入 }
        skill: land
        depends_on: [verify]
        on_fail: fix
        params: { subject: "fix: feedback on the delivery" }
  - id: complete
    title: { en: Complete, zh: 完成检查 }
    skill: read-features
    depends_on: [amend]
    params: { all_pass: true }
  - id: accept
    title: { en: Accept, zh: 验收 }
    skill: run-report
    depends_on: [complete]
    human_review: "${config.gates.delivery}"
    on_fail: amend
    gate: delivery
  - id: deliver
    title: { en: Deliver, zh: 交付 }
    skill: deliver
    depends_on: [accept]
