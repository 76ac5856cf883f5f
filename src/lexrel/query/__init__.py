"""`Model`, and the stages of a query: encode, retrieve, score and select."""
