"""Drafts: how they come from files, are kept on disk, and leave as files."""
