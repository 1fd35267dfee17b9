name: serve-app
description: Serves the preview to people who chose "Open the app", until they have left it idle.
builtin: serve-app
browser: true
timeout: 21600
