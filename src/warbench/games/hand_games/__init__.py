"""Rock, paper, scissors with its variants, and odds and evens."""
