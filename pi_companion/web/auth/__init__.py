"""Who may use the page, and for what.

Start at `guard.py`, which every request passes, and `access.py`, by which a route says whom it is for.
`pairing.py` gives a phone its role, and `certificate.py` keeps what https needs.
"""
