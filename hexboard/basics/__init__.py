"""What every layer needs: errors, limits, exact numbers, and careful reading of typed text."""
