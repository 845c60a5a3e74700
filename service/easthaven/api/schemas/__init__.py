"""The wire format. These schemas read every request, write every answer, and make openapi.yaml."""
