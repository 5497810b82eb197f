"""Teaching `world` what readers keep. `scripts/teach --help` has the steps."""
