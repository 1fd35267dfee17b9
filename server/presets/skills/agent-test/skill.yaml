name: agent-test
title: { en: Agent test, zh: 智能体测试 }
description: Shows that an agent starts, reaches its model and can give a result.
setup: false
timeout: 120
