"""What every route shares: typed input, typed answers, errors and paging."""
