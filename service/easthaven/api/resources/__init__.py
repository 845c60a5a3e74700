"""A module for each resource, with its schemas, its examples and its views.

Held games have many schemas, which stand in two modules of their own.

Each example of an answer is worked out from its request, so that it is a true one.
"""
