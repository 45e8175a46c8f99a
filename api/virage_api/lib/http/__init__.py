"""What controllers share: strict requests, the terms of the contract, and held requests."""
