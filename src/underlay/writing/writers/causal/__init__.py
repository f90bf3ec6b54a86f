"""A pretrained causal language model under the search, with or without our adapter."""
