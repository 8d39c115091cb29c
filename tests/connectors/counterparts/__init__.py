"""What Quayside connects to: strict doubles, and real programs where they can run."""
