FROM python:3.11-bookworm AS build
WORKDIR /source
COPY requirements/run.txt requirements/
RUN python -m venv /opt/easthaven && /opt/easthaven/bin/pip install -r requirements/run.txt
COPY . .
COPY openapi.yaml service/easthaven/api/
RUN /opt/easthaven/bin/pip install --no-deps --no-build-isolation .

FROM python:3.11-slim-bookworm
# For the default command, which runs a private Redis unless REDIS_URL is set.
RUN apt-get update && apt-get install -y --no-install-recommends redis-server \
    && rm -rf /var/lib/apt/lists/*
COPY --from=build /opt/easthaven /opt/easthaven
RUN useradd --system --create-home easthaven && install -d -o easthaven -m 700 /data
USER easthaven
# Every command then finds the store in /data/easthaven.
ENV PATH=/opt/easthaven/bin:$PATH XDG_DATA_HOME=/data
EXPOSE 8000
ENTRYPOINT ["easthaven"]
CMD ["serve", "--host", "0.0.0.0"]
