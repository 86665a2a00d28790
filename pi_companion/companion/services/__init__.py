"""What every scene works with. `context.py` gathers them."""
