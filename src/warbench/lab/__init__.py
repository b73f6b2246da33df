"""Experiments on any game. They return data; `render` draws it."""
