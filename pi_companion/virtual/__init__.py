"""The virtual table: it draws frames for the real vision code, and drives mock pins under the real panel.

Start at `table.py`. `routes.py` and `static/` are its page, `memory.py` keeps it between runs,
`family.py` plays the demo, and `rough_camera.py` gives its pictures a real room's faults.
See docs/virtual-table.md.
"""
