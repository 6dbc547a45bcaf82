"""What changes a campaign: steps, the clock, work and prompts."""
