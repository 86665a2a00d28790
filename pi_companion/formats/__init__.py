"""From a file's bytes to its meaning, the same way for every format. Nothing here touches a disk.

`versions.py` refuses what a later release wrote, `text.py` reads what people typed, and `models.py` reads
the JSON that we wrote ourselves. `pi_companion.storage` decides what becomes of a file that they refuse.
"""
