"""The plumbing that all resources share: access, parsing, errors, limits and logs."""
