FROM python:3.11-bookworm AS build
WORKDIR /source
COPY requirements/run.txt requirements/
RUN python -m venv /opt/easthaven && /opt/easthaven/bin/pip install -r requirements/run.txt
COPY . .
RUN /opt/easthaven/bin/pip install --no-deps --no-build-isolation .

FROM python:3.11-slim-bookworm
COPY --from=build /opt/easthaven /opt/easthaven
RUN useradd --system --create-home easthaven
USER easthaven
ENV PATH=/opt/easthaven/bin:$PATH
EXPOSE 8000
ENTRYPOINT ["easthaven"]
CMD ["serve", "--host", "0.0.0.0"]
