"""Find cuts, dissolves, fades and wipes."""
