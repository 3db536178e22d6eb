# UNTESTED: no container engine has built this file. The tests cover its two steps, `npm pack` and installing the result.
FROM node:22-bookworm AS build
WORKDIR /source
COPY . .
RUN npm pack && npm install --global --prefix /opt/ninefold ./ninefold-*.tgz

FROM node:22-bookworm-slim
COPY --from=build /opt/ninefold /opt/ninefold
ENV PATH=/opt/ninefold/bin:$PATH
RUN mkdir /app && chown node:node /app
USER node
WORKDIR /app
VOLUME /app
EXPOSE 3000
HEALTHCHECK CMD ["node", "-e", "fetch('http://127.0.0.1:3000/api/health').then((reply) => process.exit(reply.ok ? 0 : 1))"]
ENTRYPOINT ["ninefold"]
CMD ["serve", "--host", "0.0.0.0"]
