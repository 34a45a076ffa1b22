FROM python:3.13-slim AS build
RUN apt-get update && apt-get install --yes --no-install-recommends nodejs npm
WORKDIR /source
COPY . .
RUN python -m venv /opt/fivehundred \
    && /opt/fivehundred/bin/pip install --no-cache-dir --constraint constraints.txt . \
    && test -f server/fivehundred_server/page/index.html

FROM python:3.13-slim
RUN useradd --uid 10500 --create-home fivehundred \
    && install -d -o fivehundred -g fivehundred /data
COPY --from=build /opt/fivehundred /opt/fivehundred
# /data holds the SQLite files of a container that is given no Redis or PostgreSQL URL, and the compiled search.
ENV PATH=/opt/fivehundred/bin:$PATH \
    PYTHONUNBUFFERED=1 \
    FIVEHUNDRED_HOST=0.0.0.0 \
    FIVEHUNDRED_PORT=8500 \
    FIVEHUNDRED_IN_CONTAINER=1 \
    FIVEHUNDRED_DATA_DIR=/data \
    NUMBA_CACHE_DIR=/data/numba
USER 10500
WORKDIR /data
VOLUME /data
EXPOSE 8500
# The image has no curl. Unlike urllib, http.client pays no heed to proxy settings.
HEALTHCHECK --interval=10s --timeout=5s --start-period=30s \
    CMD ["python", "-c", "import http.client, os, sys; c = http.client.HTTPConnection('127.0.0.1', int(os.environ['FIVEHUNDRED_PORT'])); c.request('GET', '/healthz'); sys.exit(c.getresponse().status != 200)"]
ENTRYPOINT ["fivehundred"]
CMD ["serve"]
