name: clean-up-verifier
description: Judges whether a clean-up left the app's behaviour as it was.
browser: true
smoke_test: true
