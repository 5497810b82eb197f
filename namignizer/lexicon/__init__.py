"""Who bears a name, where and when, asked in words. Start at lexicon.py."""
