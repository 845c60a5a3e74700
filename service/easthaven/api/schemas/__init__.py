"""The wire format. These schemas check requests and write openapi.yaml."""
