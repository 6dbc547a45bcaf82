"""What a forecast supposes under a rulebook."""
