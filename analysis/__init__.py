"""What results add up to: training and evaluation."""
