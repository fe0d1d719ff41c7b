"""The file formats: reading each one's bytes into rows or keys, and writing sheets."""
