name: task
title: { en: One small request, zh: 一个小请求 }
offer: { position: 4, document: false }
early_delivery: true
description:
  en: Does one request in plain words, or answers a question about the code, with narrow roles and small contexts.
  zh: 用分工明确、上下文精简的角色完成一条自然语言请求，或回答关于代码的问题。
inputs:
  - name: request
    title: { en: Request, zh: 请求 }
    type: string
    required: true
    description: { en: "What to do, or what you want to know.", zh: 要做什么，或想了解什么。 }
  - name: max_subtasks
    title: { en: Subtasks, zh: 子任务数 }
    type: number
    default: 5
    description: { en: The most subtasks that the request is split into., zh: 请求最多拆分为多少个子任务。 }
  - name: folders
    title: { en: Folders, zh: 文件夹 }
    type: "list[string]"
    default: ["**"]
    description: { en: The folders that the editor may change., zh: 编辑者可以改动的文件夹。 }
steps:
  - id: conduct
    title: { en: Split, zh: 拆分 }
    skill: conductor
    params: { request: "${input.request}", max_tasks: "${input.max_subtasks}", folders: "${input.folders}" }

  - id: question
    title: { en: Question, zh: 问题 }
    depends_on: [conduct]
    when: not ${conduct.subtasks}
    steps:
      - id: search
        title: { en: Search, zh: 搜索 }
        skill: searcher
        params: { goal: "${input.request}" }
      - id: read
        title: { en: Read, zh: 阅读 }
        skill: reader
        depends_on: [search]
        params: { goal: "${input.request}", places: "${search.places}" }
      - id: answer
        title: { en: Answer, zh: 回答 }
        skill: cite
        depends_on: [read]
        params: { text: "${read.summary}", places: "${read.sources}" }
        on_fail: { to: read, max: 2 }

  - id: subtasks
    title: { en: Subtasks, zh: 子任务 }
    wiring: { scope: [item.files, plan.files] }
    depends_on: [conduct]
    for_each: ${conduct.subtasks}
    exclusive: true
    steps:
      - id: search
        title: { en: Search, zh: 搜索 }
        skill: searcher
        params: { goal: "${item.description}" }
        on_fail: { to: search, max: 2 }
      - id: read
        title: { en: Read, zh: 阅读 }
        skill: reader
        depends_on: [search]
        params: { goal: "${item.description}", places: "${search.places}" }
        on_fail: { to: search, max: 2 }
      - id: plan
        title: { en: Plan, zh: 规划 }
        skill: planner
        depends_on: [read]
        params: { summary: "${read.summary}", folders: "${input.folders}" }
        on_fail: { to: search, max: 2 }
      - id: edit
        title: { en: Edit, zh: 编辑 }
        skill: editor
        depends_on: [plan]
        params: { steps: "${plan.steps}", files: "${plan.files}" }
      - id: scope
        title: { en: Scope, zh: 范围 }
        skill: confine
        depends_on: [edit]
        params: { allow: "${plan.files}", within: "${input.folders}", require_change: true }
        on_fail: edit
      # Before the checks, whose setup would install them.
      - id: dependencies
        title: { en: New dependencies, zh: 新增依赖 }
        skill: new-dependencies
        depends_on: [scope]
        on_fail: edit
      - id: check
        title: { en: Checks, zh: 检查 }
        skill: sync
        depends_on: [dependencies]
        on_fail: edit
      - id: audit
        title: { en: Audit, zh: 审计 }
        skill: audit
        depends_on: [check]
        on_fail: edit
        wiring: { claim: edit }
      - id: execute
        title: { en: Execute, zh: 执行 }
        skill: executor
        depends_on: [audit]
        params: { commands: "${plan.proof}" }
        on_fail: edit
      - id: review
        title: { en: Review, zh: 评审 }
        skill: change-reviewer
        depends_on: [execute]
        params: { executed: "${execute.results}" }
        on_fail: edit
      - id: findings
        title: { en: Findings, zh: 问题汇总 }
        skill: merge-findings
        depends_on: [review]
        params: { findings: "${review.findings}", out_of_scope: "${review.out_of_scope}" }
        on_fail: { to: edit, max: 3, then: ask }
      - id: land
        title: { en: Land, zh: 合入 }
        skill: land
        depends_on: [findings]
        on_fail: edit

  - id: remember
    title: { en: Remember, zh: 记忆 }
    skill: memory-keeper
    depends_on: [subtasks, conduct]
    when: "${conduct.subtasks}"
    params: { request: "${input.request}", reports: "${subtasks.edit.notes}" }
  - id: accept
    title: { en: Accept, zh: 验收 }
    skill: run-report
    depends_on: [remember, question]
    when: "${conduct.subtasks}"
    human_review: "${config.gates.delivery}"
    on_fail: conduct
    gate: delivery
  - id: deliver
    title: { en: Deliver, zh: 交付 }
    skill: deliver
    depends_on: [accept]
    when: "${conduct.subtasks}"
