"""From a brief and a tune to a Plan: first what is feasible, then what to say."""
