"""The games: their books, their arithmetic and the verbs that change a party."""
