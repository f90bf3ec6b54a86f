"""The projects of singing synthesizers: OpenUtau, UTAU and Synthesizer V.

Words are spliced into the text of a project, so that all the rest stays byte for byte.
"""
