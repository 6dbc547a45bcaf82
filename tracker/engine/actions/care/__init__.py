"""The care plan as a step, and its dialog."""
