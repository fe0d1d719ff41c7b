"""Reading untrusted data: strict JSON, and strict conversion to classes."""
