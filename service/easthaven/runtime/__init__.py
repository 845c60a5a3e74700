"""The processes of a running service: the supervisor, the private Redis and gunicorn."""
