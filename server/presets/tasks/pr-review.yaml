name: pr-review
description:
  en: Reviews a pull request, and posts the summary once a person has read it.
  zh: 评审拉取请求，经人工阅读后发布摘要。
trigger:
  type: webhook
  event: [pull_request.opened, pull_request.reopened, pull_request.ready_for_review]
  when: not ${trigger.payload.pull_request.draft}
steps:
  - { id: change, skill: git-diff }
  - { id: lint,  skill: lint-review, depends_on: [change], params: { diff: "${change.diff}" } }
  # The new tests land on the run's branch. If they cannot, the review is posted all the same.
  - id: tests
    depends_on: [change]
    optional: true
    steps:
      - { id: write, skill: test-gen, params: { diff: "${change.diff}" } }
      - { id: land,  skill: land, depends_on: [write], on_fail: { to: write, max: 1 }, params: { subject: "test: cover the change" } }
  - id: summary
    skill: review-summary
    depends_on: [lint, tests]
    params: { diff: "${change.diff}", findings: "${lint.findings}", proposed: "${tests.write.proposed}" }
    human_review: true
  - id: comment
    skill: pr-comment
    depends_on: [summary]
    when: ${trigger.pull_request}
    params: { body: "${summary.comment}" }
