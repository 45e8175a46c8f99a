"""`python -m virage_bot`, for a computer where pip's commands are not on the PATH."""

from virage_bot.cli import main

if __name__ == "__main__":
    main()
