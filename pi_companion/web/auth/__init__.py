"""Who may use the page.

Start at `guard.py`, which every request passes. `pairing.py` keeps the code and the paired phones, and
`certificate.py` what https needs.
"""
