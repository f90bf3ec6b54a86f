"""A chat model behind an endpoint: it plans and proposes, and is told what the rules object to."""
