# UNTESTED: `docker compose config` accepts this file, but it has never been run. See docs/guides/deployment.md.
name: story-harness
services:
  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: harness
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    volumes: [postgres:/var/lib/postgresql/data]
    networks: [database]
    healthcheck: { test: [CMD, pg_isready, -h, 127.0.0.1, -U, harness], interval: 5s }

  server:
    build: { context: .., dockerfile: deploy/Dockerfile }
    restart: unless-stopped
    init: true
    stop_grace_period: 20s
    depends_on: { postgres: { condition: service_healthy } }
    environment:
      HARNESS_DATABASE_URL: postgresql://harness@postgres/harness
      # Apart from the URL, where some characters would have to be escaped.
      PGPASSWORD: ${POSTGRES_PASSWORD:?}
      HARNESS_HOST: 0.0.0.0
      HARNESS_URL: ${HARNESS_URL:?}
      HARNESS_APPS_URL: ${HARNESS_APPS_URL:-}
      HARNESS_PROXIES: ${HARNESS_PROXIES:-}
      HARNESS_LOCAL_RUNNER: "off"
      HARNESS_LOG: json
      # Git answers with this token for the one host in GIT_URL, so it is in no project's address.
      GIT_USERNAME: ${GIT_USERNAME:-x-access-token}
      GIT_TOKEN: ${GIT_TOKEN:-}
      GIT_CONFIG_COUNT: "1"
      GIT_CONFIG_KEY_0: credential.${GIT_URL:-https://github.com}.helper
      GIT_CONFIG_VALUE_0: '!f() { test -z "$$GIT_TOKEN" || printf "username=%s\npassword=%s\n" "$$GIT_USERNAME" "$$GIT_TOKEN"; }; f'
    # For the TLS proxy on this machine, and nobody else.
    ports: ["127.0.0.1:7332:7332"]
    # For SSH addresses, SSH_FOLDER names a folder with a key and known_hosts.
    volumes: [server:/data, "${SSH_FOLDER:-no-ssh}:/home/node/.ssh:ro"]
    networks: [database, default]

  runner:
    profiles: [runner]
    build: { context: .., dockerfile: deploy/Dockerfile }
    restart: unless-stopped
    init: true
    stop_grace_period: 20s
    command: [runner, --server, "${HARNESS_URL:?}"]
    environment:
      HARNESS_TOKEN: ${HARNESS_TOKEN:-}
      ANTHROPIC_API_KEY: ${ANTHROPIC_API_KEY:-}
      CLAUDE_CODE_OAUTH_TOKEN: ${CLAUDE_CODE_OAUTH_TOKEN:-}
    # The agents' sandbox makes namespaces, which Docker's default profiles forbid.
    security_opt: [seccomp=unconfined, apparmor=unconfined, systempaths=unconfined]
    # For each attempt's private network.
    devices: [/dev/net/tun]
    volumes: [runner:/data]

networks: { database: {} }
volumes: { postgres: {}, server: {}, runner: {}, no-ssh: {} }
