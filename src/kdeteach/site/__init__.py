"""Builds the book into a static site, and serves it."""
