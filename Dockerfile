FROM python:3.13-slim AS build
RUN apt-get update && apt-get install --yes --no-install-recommends nodejs npm
WORKDIR /source
COPY . .
RUN python -m venv /opt/fivehundred \
    && /opt/fivehundred/bin/pip install --no-cache-dir --constraint constraints.txt . \
    && test -f server/fivehundred_server/page/index.html

FROM python:3.13-slim
RUN useradd --uid 10500 --create-home fivehundred \
    && install -d -m 700 -o fivehundred -g fivehundred /data \
    && install -d -m 700 -o fivehundred -g fivehundred /var/lib/fivehundred \
    && install -d -m 700 -o fivehundred -g fivehundred /var/cache/fivehundred \
    && ln -s /data /var/lib/fivehundred/server
COPY --from=build /opt/fivehundred /opt/fivehundred
# /data holds the SQLite files of a container that is given no Redis or PostgreSQL URL, and the copies that an
# upgrade and a restore keep. It is the default by a link, and the port is not set, so that a platform's PORT and
# DATABASE_URL count as they do outside a container.
ENV PATH=/opt/fivehundred/bin:$PATH \
    PYTHONUNBUFFERED=1 \
    FIVEHUNDRED_HOST=0.0.0.0 \
    FIVEHUNDRED_IN_CONTAINER=1 \
    FIVEHUNDRED_HOME=/var/lib/fivehundred \
    NUMBA_CACHE_DIR=/var/cache/fivehundred
USER 10500
# For this processor. On another kind, the server compiles again in the background as it starts.
RUN python -c "from fivehundred.bots.coach import warm_up; warm_up()"
# Mount a volume here. None is declared, since Railway refuses an image that does so.
WORKDIR /data
# With FIVEHUNDRED_DOMAIN, publish 80 and 443. They are not named here, as a platform may route to the lowest.
EXPOSE 8500
HEALTHCHECK --interval=10s --timeout=5s --start-period=30s \
    CMD ["python", "-m", "fivehundred_cli.health_check"]
ENTRYPOINT ["fivehundred"]
CMD ["serve"]
