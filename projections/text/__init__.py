"""Values in words: sentences, terms and styled lines."""
