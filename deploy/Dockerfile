# From the repository's root: docker build --file deploy/Dockerfile --tag virage .
FROM python:3.11-slim-bookworm AS build
ENV PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1
WORKDIR /source
COPY requirements.txt ./
RUN python -m venv /opt/virage && /opt/virage/bin/pip install --no-deps --requirement requirements.txt
COPY pyproject.toml README.md ./
COPY engine engine
COPY api api
COPY client/src client/src
COPY client/sdk client/sdk
RUN /opt/virage/bin/pip install --no-deps .
# With the app assembled now, a container starts at once and needs no writable cache.
RUN /opt/virage/bin/python -m virage_api.web.assemble /opt/virage/cache/virage

FROM python:3.11-slim-bookworm
RUN useradd --uid 10001 --no-create-home --shell /usr/sbin/nologin virage \
    && install --directory --owner virage --group virage --mode 700 /data
COPY --from=build /opt/virage /opt/virage
ENV PATH=/opt/virage/bin:$PATH \
    XDG_CACHE_HOME=/opt/virage/cache \
    VIRAGE_HOST=0.0.0.0 \
    VIRAGE_PORT=8000 \
    VIRAGE_DATA_DIR=/data
USER 10001
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=5s --start-period=30s \
    CMD ["python", "-c", "import os, urllib.request as r; r.urlopen('http://127.0.0.1:%s/api/v1/health' % os.environ['VIRAGE_PORT'])"]
ENTRYPOINT ["virage"]
CMD ["serve"]
