"""The core add_at luck and history: matches and their saves."""
