name: run-report
review_title: { en: Review the delivery, zh: 审批交付 }
description: Puts the run on top of the base branch, checks the result, and reports what would be delivered.
builtin: run-report
pool: check
effect: integrate
artifacts:
  - name: report.md
    title: { en: Report, zh: 报告 }
