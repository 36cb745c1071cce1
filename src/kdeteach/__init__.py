"""Kernel density estimation, from six dots to Seaborn."""
