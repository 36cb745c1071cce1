"""The book's exercises. Each holds its solution, so try the chapter first."""
