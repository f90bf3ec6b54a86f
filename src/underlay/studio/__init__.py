"""The studio: a page for writing a song, and the HTTP API behind it.

The page is plain ES modules and CSS in `static/`, with no build step. The server holds the draft,
and the page shows what each answer says. User text reaches it only as text nodes, under a content
security policy that allows no inline code.
"""
