# What an operator should be woken by. docs/operating.md says how to load these rules.
groups:
  - name: easthaven
    rules:
      - alert: EasthavenDown
        expr: up{job="easthaven"} == 0 or absent(up{job="easthaven"})
        for: 2m
        annotations:
          summary: The API does not answer, or refuses Prometheus's key.

      - alert: EasthavenTakesNoWork
        expr: easthaven_store_writable == 0
        for: 2m
        annotations:
          summary: Redis is away, full or out of disk. /readyz says which.

      - alert: EasthavenStoreNearlyFull
        expr: easthaven_store_bytes / easthaven_store_limit_bytes > 0.9
        for: 10m
        annotations:
          summary: Dropping verdicts no longer makes room. See `easthaven store stats`.

      - alert: EasthavenDiskNearlyFull
        # Redis needs room for a second copy of the store when it rewrites its file.
        expr: easthaven_disk_free_bytes < easthaven_store_bytes + 100e6
        for: 10m
        annotations:
          summary: The private Redis's disk is nearly full.

      - alert: EasthavenHasNoWorkers
        expr: easthaven_workers == 0
        for: 2m
        annotations:
          summary: No worker is alive, so no job will run.

      - alert: EasthavenFailsRequests
        expr: |
          sum by (job) (rate(easthaven_requests_total{status=~"5..", route=~"/v1/.*"}[5m]))
            / sum by (job) (rate(easthaven_requests_total{route=~"/v1/.*"}[5m])) > 0.05
        for: 10m
        annotations:
          summary: More than one request in twenty fails. The log says why.

      - alert: EasthavenAppsFileRefused
        expr: easthaven_apps_file_refused == 1
        for: 5m
        annotations:
          summary: A removed key may still work, and a restart would fail. The log names the line.
