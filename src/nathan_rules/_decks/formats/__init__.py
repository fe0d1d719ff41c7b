"""The syntax of each kind of file, from its bytes to rows or keys."""
