name: clean-up-verifier
title: { en: Clean-up verifier, zh: 清理验证者 }
description: Judges whether a clean-up left the app's behaviour as it was.
browser: true
smoke_test: true
