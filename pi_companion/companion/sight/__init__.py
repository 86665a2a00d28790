"""The camera's thread, and the glances that it leaves for the loop."""
