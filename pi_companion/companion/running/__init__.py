"""The loop, and what it attends to at each step: buttons, faults, a swapped board and the pages."""
