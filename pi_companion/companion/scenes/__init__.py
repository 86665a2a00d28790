"""The things that the companion can be busy with, one a file.

An evening runs from `welcome` or `carry_on` through `lobby` and `playing` to `ending`. The `menu`, a
`picker` or a `yes_or_no` opens over any of them, and closes back to it. Start at `playing.py`.
"""
