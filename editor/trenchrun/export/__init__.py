"""The shapes as PDF, SVG and PNG."""
