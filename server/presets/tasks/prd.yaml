name: prd
title: { en: Build a PRD, zh: 实现 PRD }
offer: { position: 1 }
wiring: { baseline: prepare, plan: plan.stories }
early_delivery: true
description:
  en: From a PRD or a story list to checked code on the base branch.
  zh: 从 PRD 或故事列表，到基础分支上通过检查的代码。
steps:
  - id: prepare
    title: { en: Prepare, zh: 准备 }
    skill: preflight
    params: { remember: true }
  - id: plan
    title: { en: Plan, zh: 规划 }
    gate: plan
    skill: story-splitter
    depends_on: [prepare]
    params: { listed: "${input.listed}" }
    given: { stories: "${input.stories}" }
    human_review: ${config.gates.plan} and not ${plan.routine}
  - id: stories
    title: { en: Stories, zh: 故事 }
    wiring: { scope: [item.files, design.files, review.files] }
    depends_on: [plan]
    for_each: ${plan.stories}
    steps:
      - id: design
        title: { en: Design, zh: 设计 }
        skill: designer
        upstream: design
        when: >-
          ${item.size} != 'small' or not ${item.files} or ${code.needs_design}
          or ${config.gates.design} or ${config.reviews.design}
      - id: review
        title: { en: Review, zh: 评审 }
        skill: design-reviewer
        depends_on: [design]
        upstream: review
        when: ${item.size} != 'small' or ${design.files}
        human_review: "${config.gates.design}"
        gate: design
      - id: code
        title: { en: Code, zh: 编码 }
        skill: coder
        depends_on: [review]
        upstream: check
        on_fail:
          to: code
          further: { to: design, when: "${code.needs_design} and not ${design.files}" }
      - id: check
        title: { en: Checks, zh: 检查 }
        skill: checks
        depends_on: [code]
        upstream: check
        params: { own_tests_first: true }
        on_fail: code
        wiring: { claim: code }
      - id: audit
        title: { en: Audit, zh: 审计 }
        skill: audit
        depends_on: [check]
        upstream: check
        on_fail: code
        wiring: { claim: code }
      - id: sync
        title: { en: Sync, zh: 同步 }
        skill: sync
        depends_on: [audit]
        upstream: validate
        params: { own_tests_first: true }
        on_fail: code
      - id: validate
        title: { en: Validate, zh: 验证 }
        skill: validator
        depends_on: [sync]
        upstream: validate
        on_fail: code
        params: { audit: "${audit.summary}" }
        wiring: { audit: audit }
      - id: land
        title: { en: Land, zh: 合入 }
        skill: land
        depends_on: [validate]
        on_fail: code
  - id: accept
    title: { en: Accept, zh: 验收 }
    skill: run-report
    depends_on: [stories]
    human_review: "${config.gates.delivery}"
    on_fail: plan
    gate: delivery
  - id: deliver
    title: { en: Deliver, zh: 交付 }
    skill: deliver
    depends_on: [accept]
