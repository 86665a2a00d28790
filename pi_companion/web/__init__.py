"""The grown-up's page: a Starlette app, and plain ES modules in `static/`.

Start at `app.py`, which puts the `routes` behind the checks in `auth`. `server.py` runs it on a thread.
"""
