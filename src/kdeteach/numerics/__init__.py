"""What serves the formulas: quick sums, the search for peaks, mirrors, and checks on input."""
