"""A story network over the features of Dumont and Quénot, and over English text."""
