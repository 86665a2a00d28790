"""Keeps the module paths and names of earlier releases working. No other code uses them."""
