"""Reading data that nobody has vouched for: strict JSON, and strict conversion to classes."""
