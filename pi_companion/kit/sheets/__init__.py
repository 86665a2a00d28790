"""The sheets of the print-and-play PDF.

`pdf.py` lists them, and `sheet.py` is the paper that each is drawn on.
"""
