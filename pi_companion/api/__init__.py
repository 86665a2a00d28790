"""The few things that are made for other programs, and exported from the root. docs/api.md lists them."""
