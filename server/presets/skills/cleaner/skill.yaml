name: cleaner
title: { en: Cleaner, zh: 清理者 }
description: Tidies an app that many agents have grown, without changing what it does.
effect: write
timeout: 3600
