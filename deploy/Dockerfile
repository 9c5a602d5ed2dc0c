# Build from the repository's root: docker build -f deploy/Dockerfile -t pricewatch .
# With Chromium, for shops that need JavaScript: add --target browser
FROM node:24-slim AS build
WORKDIR /app
COPY package.json package-lock.json ./
RUN npm ci --ignore-scripts --no-audit --no-fund
COPY . .
RUN npm run build && npm prune --omit=dev --ignore-scripts --no-audit --no-fund

FROM node:24-slim AS service
ENV NODE_ENV=production PRICEWATCH_HOST=0.0.0.0 PRICEWATCH_PORT=8080 PRICEWATCH_DATA_DIR=/data
RUN install -d -o node -g node /data
WORKDIR /app
COPY --from=build /app/package.json /app/LICENSE ./
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/dist dist
# The "node" user, by number so that Kubernetes can verify runAsNonRoot.
USER 1000:1000
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=5s --start-period=30s \
  CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.PRICEWATCH_PORT}/readyz`).then((r) => process.exit(r.ok ? 0 : 1))"]
ENTRYPOINT ["node", "dist/apps/cli/main.js"]
CMD ["serve"]

FROM service AS browser
USER 0
RUN apt-get update && apt-get install -y --no-install-recommends chromium-headless-shell tini \
  && rm -rf /var/lib/apt/lists/*
# Chromium writes to its home, and the root file system may be read-only.
ENV HOME=/tmp
USER 1000:1000
# tini collects the processes that a killed browser leaves.
ENTRYPOINT ["tini", "--", "node", "dist/apps/cli/main.js"]
CMD ["serve"]

FROM service AS plain
