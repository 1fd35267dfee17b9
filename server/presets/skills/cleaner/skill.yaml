name: cleaner
description: Tidies an app that many agents have grown, without changing what it does.
effect: write
timeout: 3600
