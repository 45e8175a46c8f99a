"""Tiny Race's picture on the home screen."""

from virage_client.boards.protocol import Cover

COVER = Cover(
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 360 150"><path d="M0 0h360v150H0z" fill="#7CC576"/>'
    '<path d="M0 75h360" stroke="#4A5266" stroke-width="60"/>'
    '<circle cx="200" cy="62" r="11" fill="#E8A317"/><circle cx="160" cy="88" r="11" fill="#D22F27"/></svg>',
    quick_seats=4,
)
