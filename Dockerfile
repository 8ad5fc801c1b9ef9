FROM node:24-bookworm-slim AS build
WORKDIR /source
COPY package.json package-lock.json .npmrc ./
RUN npm ci --ignore-scripts --no-audit --no-fund
COPY scripts scripts
COPY src src
COPY tsconfig.json ./
RUN node scripts/build.js && npm prune --omit=dev --ignore-scripts --no-audit --no-fund

FROM node:24-bookworm-slim
WORKDIR /opt/perron
COPY --from=build /source/node_modules node_modules
COPY --from=build /source/dist dist
RUN ln -s /opt/perron/dist/perron.js /usr/local/bin/perron && install -d -o node -g node /data
ENV NODE_ENV=production PERRON_DATA_DIR=/data
USER node
VOLUME /data
EXPOSE 8787
HEALTHCHECK --start-period=60s CMD ["node", "-e", "fetch('http://127.0.0.1:8787/readyz').then(({ ok }) => process.exit(ok ? 0 : 1))"]
ENTRYPOINT ["perron"]
CMD ["serve", "--host", "0.0.0.0"]
