"""The yardstick for benchmarks/load.py: a Flask route that reads JSON and does nothing else."""

from flask import Flask, request

app = Flask(__name__)


@app.post("/")
def read() -> dict[str, int]:
    return {"fields": len(request.get_json(force=True))}
