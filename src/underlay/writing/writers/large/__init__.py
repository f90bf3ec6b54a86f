"""A large model, run by llama.cpp, under the search."""
