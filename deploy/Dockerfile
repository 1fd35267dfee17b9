# UNTESTED: this image has never been built. From the project's root:
#   docker build -f deploy/Dockerfile -t story-harness .
FROM node:26-bookworm-slim
RUN apt-get update \
 && apt-get install -y --no-install-recommends bubblewrap ca-certificates chromium git iproute2 openssh-client passt ripgrep \
 && rm -rf /var/lib/apt/lists/* \
 && npm install --global --allow-scripts=@anthropic-ai/claude-code @anthropic-ai/claude-code \
 && install -d -o node -g node /app /data
USER node
WORKDIR /app
COPY --chown=node:node . .
RUN node scripts/build.mjs
ENV HARNESS_HOME=/data
VOLUME /data
EXPOSE 7332
ENTRYPOINT ["node", "/app/bin/harness.js"]
CMD ["serve"]
