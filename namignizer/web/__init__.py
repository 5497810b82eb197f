"""The page and its HTTP API. Every rule about names is the library's. Start at app.py."""
