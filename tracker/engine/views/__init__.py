"""What reads a campaign, or runs a copy of it forward."""
