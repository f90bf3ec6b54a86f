"""From a brief and a tune to words, in the order of the work:

rules/     what a line must do and should do, and the one judge
plan/      what is feasible, and then what to say
search/    one line's plan to ranked lines, token by token
writers/   a plan in, candidate lines out
compose    the loop over the lines; `polishing` prepares a draft for it
"""
