"""Run Lightning's trainer: resuming, interrupts and several devices."""
