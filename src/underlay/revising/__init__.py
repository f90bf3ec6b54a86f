"""Post-Abstention for lyrics: know which lines are weak, try those again, and mark the rest."""
