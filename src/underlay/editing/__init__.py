"""Changing a song by hand, and asking the writer to change a part of it.

An edit is a function from a `Sheet` to a `Sheet`, and changes only what it names.
Lines and slots count from 0. An edit that cannot be made raises `InputError`.

    text, sheet, locks                    what is edited
    word_edits, line_edits, form_edits    the edits
    plan_edits, verses                    what a line is to say, and a further verse
    rereading                             keeping them when the file is read again
    checking, rhyming, ideas              what is wrong with a sheet, and words that would fit
    asks, wishes, cowriting               what the writer is asked for, and taking in its lines
"""
