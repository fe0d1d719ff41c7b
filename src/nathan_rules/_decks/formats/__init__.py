"""The file formats: reading each one's bytes into rows or keys, and writing sheets.

Besides the limits of docs/decks.md, these keep a small file from taking much time or memory:

- A workbook unpacks to at most 50 MB more than its size. It holds at most 50 MB of XML and text, a
  text counting once for each cell that holds it, and 10 million characters in its sheet of cards.
- It has at most 3,000,000 elements of XML in .xlsx, and 100,000 in .ods.
- Empty cells count towards its 2,000,000. In .xlsx, a row counts up to its last value, and an empty
  row counts as one.
- A cell of CSV or TSV has at most 131,072 characters. One written to .xlsx has at most 32,767.
- JSON and TOML nest at most 50 deep.
"""
