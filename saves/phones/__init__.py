"""What several people who share one party need: who holds whom, and who is being asked what."""
