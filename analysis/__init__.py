"""What results add up to: outcomes, reports and evaluation."""
