"""The pictures, as SVG. Each function gives a fragment on a 64 by 64 square unless it says otherwise."""
